package dev.backblast.token;

import dev.backblast.internal.connection.TokenMint;
import dev.backblast.internal.connection.UserData;
import dev.backblast.internal.connection.WebAddress;
import dev.backblast.internal.io.Addresses;
import dev.backblast.internal.sim.NotOnClients;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** One token to issue. It needs a server, and all else is optional. A bad value is an {@link IllegalArgumentException}. */
@NotOnClients
public final class TokenBuilder {
    private final TokenIssuer issuer;
    private final List<List<InetSocketAddress>> servers = new ArrayList<>();
    private OptionalLong clientId = OptionalLong.empty();
    private String room = "";
    private String name = "";
    private String mode = "";
    private boolean spectator;
    private ByteBuffer data = ByteBuffer.allocate(0);
    private Duration expires = Duration.ofMinutes(5);
    private Duration timeout = Duration.ofSeconds(10);

    TokenBuilder(TokenIssuer issuer) {
        this.issuer = issuer;
    }

    /**
     * Adds a server's public address, as {@code HOST:PORT}. A name adds each of its addresses. The client tries up to 32
     * in order.
     */
    public TokenBuilder server(String address) {
        servers.add(Addresses.parseAll(address));
        return this;
    }

    /** Says who this is. A token with the id of a player who is in the room takes over that seat. By default it is random. */
    public TokenBuilder clientId(long id) {
        clientId = OptionalLong.of(id);
        return this;
    }

    /** Names the room, in up to 32 bytes. By default it is any that has space. */
    public TokenBuilder room(String roomName) {
        room = roomName;
        return this;
    }

    /** Names the member, in up to 32 bytes. */
    public TokenBuilder name(String memberName) {
        name = memberName;
        return this;
    }

    /** Asks for one of the server's {@code --mode}s. A room that is open already keeps its own. */
    public TokenBuilder mode(String modeName) {
        mode = modeName;
        return this;
    }

    /** Lets the member watch, and not play. */
    public TokenBuilder spectator() {
        spectator = true;
        return this;
    }

    /** Adds up to 151 bytes for the game's rules. The client can neither read nor change them. */
    public TokenBuilder data(byte[] bytes) {
        data = UserData.gameData(bytes);
        return this;
    }

    /** Sets how long the token can be used to connect. The default is 5 minutes. */
    public TokenBuilder expires(Duration lifetime) {
        expires = lifetime;
        return this;
    }

    /** Sets how long a silence ends the connection. The default is 10 s. */
    public TokenBuilder timeout(Duration silence) {
        timeout = silence;
        return this;
    }

    /** Makes the token's 2,048 bytes, which let one client in once. Keep them as secret as a password. */
    public byte[] issue() {
        return TokenMint.mint(
                        issuer.key,
                        issuer.protocolId,
                        clientId.orElseGet(issuer.entropy::nextLong),
                        TokenMint.addressesThatFit(servers),
                        new UserData(room, name, mode, spectator, data),
                        issuer.clock.instant().getEpochSecond(),
                        expires,
                        timeout,
                        issuer.entropy)
                .toBytes();
    }

    /**
     * Makes the token, and wraps it in the JSON that a browser's {@code connect} takes.
     *
     * @param webAddress the server's {@code --web} as players dial it, as {@code HOST:PORT}
     * @param hashes those of the server's own certificates, or none if it has a certificate of yours
     */
    public String ticket(String webAddress, List<String> hashes) {
        return new WebAddress(webAddress, hashes).ticketFor(issue());
    }
}
