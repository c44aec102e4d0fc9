package dev.backblast.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backblast.internal.text.UsageException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time_ms,delay_ms|0,10|500,lost|1000,20",
                "time_ms,delay_ms,note|0,10,a\0|500,lost|1000,20",
                "# time,rtt|0,10|500,lost|1000,20",
                "time,rtt_ms|time_ms,rtt_ms,delay_ms|0,1,10|500,1,lost|1000,1,20",
                "\"A 5\" title|time_ms,delay_ms,note|0,10,\"two|lines\"|# a,\"quote|500, \"lost\" ,5\"|1000,20",
                "time_ms\tnote\tdelay_ms|0\t\t10,0|500\t\"\"\tlost|1000\t \t20",
                "time_s,delay_ms|0,10|0.5,lost|1,20",
                "time_ms,delay_ms|0 ms,10 ms|500ms,lost|1 s,20000 \u00b5s",
                "0 ms;10,0 ms|500 ms;lost|1000 ms;20 ms",
                "time,rtt|0s,20ms|0.5s,timeout|1s,0.04s",
                "time,rtt_ms,operator|2025-01-31T23:59:59.5Z,20,\"A, B\"|2025-02-01T01:00:00+01:00,,A|2025-02-01 00:00:00.500,40,A",
                "timestamp,relative,rtt|1735689600,0,20|1735689600,0.5,NaN|1735689601,1,40",
                "timestamp,relative,rtt|1735689600,0,0.02|1735689600.5,0.5,-1|1735689601,1,0.04",
                "timestamp,ping|1735689600000,20|1735689600500,timeout|1735689601000,40",
                "A drive||RTT (\u00b5s);Time|20000;12:00:00|;12:00:00,5|40000;12:00:01"
            })
    void tablesGiveTheSameDelaysWhateverTheirHeadingsAndUnits(String lines) throws IOException {
        assertThat(delaysMillis(lines.replace('|', '\n'), 500)).isEqualTo("10 lost 20");
    }

    @Test
    void pingWithoutTimestampsIsASecondApartAndCountsLossesAtBothEnds() throws IOException {
        assertThat(delaysMillis("""
                PING example.test (192.0.2.1) 56(84) bytes of data.
                64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=20.0 ms
                From 192.0.2.9 icmp_seq=3 Destination Host Unreachable
                64 bytes from 192.0.2.1: icmp_seq=5 ttl=57 time=40.0 ms

                --- example.test ping statistics ---
                6 packets transmitted, 2 received, +1 errors, 66.6667% packet loss, time 5005ms
                rtt min/avg/max/mdev = 20.000/30.000/40.000/10.000 ms
                """, 1000)).isEqualTo("lost 10 lost lost 20 lost");
    }

    @Test
    void lateAndDuplicateRepliesCountForTheirOwnProbeAcrossAWrap() throws IOException {
        assertThat(delaysMillis("""
                [1735689600.020000] 64 bytes from 192.0.2.1: icmp_seq=65534 ttl=57 time=20.0 ms
                [1735689600.400000] no answer yet for icmp_seq=65535
                [1735689600.440000] 64 bytes from 192.0.2.1: icmp_seq=0 ttl=57 time=40.0 ms
                [1735689600.500000] 64 bytes from 192.0.2.1: icmp_seq=65535 ttl=57 time=300 ms
                [1735689600.510000] 64 bytes from 192.0.2.1: icmp_seq=0 ttl=57 time=110 ms (DUP!)
                [1735689600.800000] no answer yet for icmp_seq=1
                [1735689600.860000] 64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=60.0 ms
                [1735689601.060000] 64 bytes from 192.0.2.1: icmp_seq=3 ttl=57 ti""", 200)).isEqualTo("10 150 20 lost 30");
    }

    @Test
    void macPingIsTimedByItsClockPastMidnight() throws IOException {
        assertThat(delaysMillis("""
                PING 192.0.2.1 (192.0.2.1): 56 data bytes
                23:59:59.520000 64 bytes from 192.0.2.1: icmp_seq=0 ttl=57 time=20.000 ms
                92 bytes from 192.0.2.9: Destination Host Unreachable
                Request timeout for icmp_seq 1
                00:00:00.540000 64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=40.000 ms
                """, 500)).isEqualTo("10 lost 20");
    }

    @Test
    void windowsPingHasAProbeALine() throws IOException {
        assertThat(delaysMillis("""
                Pinging 192.0.2.1 with 32 bytes of data:
                Request timed out.
                Reply from 192.0.2.1: bytes=32 time=20ms TTL=57
                Reply from 192.0.2.9: Destination host unreachable.
                General failure.
                Reply from 2001:db8::1: time<1ms

                Approximate round trip times in milli-seconds:
                    Minimum = 0ms, Maximum = 20ms, Average = 10ms
                """, 1000)).isEqualTo("lost lost lost lost 10 lost lost 0");
    }

    /** Each has a reply of 20 ms, a timeout, a router's refusal and a reply under 1 ms, as its console would save them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            IBM850    | Ping wird ausgeführt für 192.0.2.1 mit 32 Bytes Daten: | Antwort von 192.0.2.1: Bytes=32 Zeit=20ms TTL=57 | Zeitüberschreitung der Anforderung. | Antwort von 192.0.2.9: Zielhost nicht erreichbar. | Antwort von ::1: Zeit<1ms
            IBM850    | Envoi d'une requête 'Ping'  192.0.2.1 avec 32 octets de données\u00a0: | Réponse de 192.0.2.1\u00a0: octets=32 temps=20 ms TTL=57 | Délai d'attente de la demande dépassé. | Réponse de 192.0.2.9\u00a0: Impossible de joindre l'hôte. | Réponse de ::1\u00a0: temps<1ms
            UTF-8     | Haciendo ping a 192.0.2.1 con 32 bytes de datos: | Respuesta desde 192.0.2.1: bytes=32 tiempo=20ms TTL=57 | Tiempo de espera agotado para esta solicitud. | Respuesta desde 192.0.2.9: Host de destino inaccesible. | Respuesta desde 192.0.2.1: bytes=32 tiempo<1m TTL=57
            IBM866    | Обмен пакетами с 192.0.2.1 по с 32 байтами данных: | Ответ от 192.0.2.1: число байт=32 время=20мс TTL=57 | Превышен интервал ожидания для запроса. | Ответ от 192.0.2.9: Заданный узел недоступен. | Ответ от ::1: время<1мс
            Shift_JIS | 192.0.2.1 に ping を送信しています 32 バイトのデータ: | 192.0.2.1 からの応答: バイト数 =32 時間 =20ms TTL=57 | 要求がタイムアウトしました。 | 192.0.2.9 からの応答: 宛先ホストに到達できません。 | ::1 からの応答: 時間 <1ms
            UTF-16    | 正在 Ping 192.0.2.1 具有 32 字节的数据: | 来自 192.0.2.1 的回复: 字节=32 时间=20ms TTL=57 | 请求超时。 | 来自 192.0.2.9 的回复: 无法访问目标主机。 | 来自 ::1 的回复: 时间<1ms
            """)
    void windowsPingIsReadByItsShapeInAnyLanguage(
            String charset, String heading, String reply, String timeout, String refusal, String quick)
            throws IOException {
        String text = String.join(
                "\r\n",
                "Microsoft Windows [10.0]",
                "C:\\>ping -t 192.0.2.1",
                "",
                heading,
                timeout,
                reply,
                "",
                timeout,
                refusal,
                quick,
                "",
                "Statistik 192.0.2.1:",
                "    Pakete: Gesendet = 5, Empfangen = 3",
                "    (40% Verlust),",
                "Zeit:",
                "    Minimum = 0ms, Maximum = 20ms",
                "STRG-C",
                "^C");
        Path file = Files.writeString(folder.resolve("ping.txt"), text, Charset.forName(charset));

        assertThat(delaysMillis((DelayTrace) TraceFile.read(file), 1000))
                .isEqualTo("lost lost lost lost 10 lost lost lost lost lost 0");
    }

    @Test
    void aWindowsTimeoutBetweenStampedRepliesLastsAsLongAsItDid() throws IOException {
        assertThat(delaysMillis("""
                31.01.2025 12:00:00 -
                31.01.2025 12:00:00 - Antwort von 192.0.2.1: Bytes=32 Zeit=20ms TTL=57
                31.01.2025 12:00:05 - Zeitüberschreitung der Anforderung.
                31.01.2025 12:00:05 - Antwort von 192.0.2.1: Bytes=32 Zeit=20ms TTL=57
                31.01.2025 12:00:05 -
                """, 1000)).isEqualTo("10 lost lost lost lost 10");
    }

    @Test
    void aRoundTripIsReadInItsOwnUnitAndNoOtherFigureIsTakenForIt() throws IOException {
        DelayTrace trace = (DelayTrace) read("""
                seq=1 rd=21.5ms rtt=43ms
                seq=2 rtt=840\u00b5s rd=400\u00b5s
                seq=3 rtt=1.24s rd=21.5ms
                seq=4 time=900 usec
                seq=5 ttl=57 Zeit=4,5 ms
                seq=6 rtt=800ns, ipdv=3ms
                """);

        assertThat(trace.delaysNanos()).containsExactly(21_500_000, 420_000, 620_000_000, 450_000, 2_250_000, 400);
    }

    @Test
    void aHeadingsMicrosecondsSurviveAnotherEncoding() throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"), "time_s;RTT (\u00b5s)\n0;20000\n1;40000", StandardCharsets.ISO_8859_1);

        assertThat(delaysMillis((DelayTrace) TraceFile.read(file), 1000)).isEqualTo("10 20");
    }

    @Test
    void colourCodesHideNoReply() throws IOException {
        assertThat(delaysMillis("icmp_seq=1 time=20 ms\n\u001b[01;31m\u001b[Kicmp_seq\u001b[m=2 time=40 ms", 1000))
                .isEqualTo("10 20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n"})
    void runsOfPingInOneFileFollowEachOther(String banner) throws IOException {
        String run = banner + "icmp_seq=1 time=20 ms\nicmp_seq=3 time=40 ms\n";
        assertThat(delaysMillis(run + run, 1000)).isEqualTo("10 lost 20 10 lost 20");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "time_ms,delay_ms/0,5/10,soon|t.csv:3: delay_ms",
                "time_ms,delay_ms/10,5//5,5|t.csv:4: time_ms goes backwards",
                "time_ms,delay_ms/# a note/#VALUE!,5|t.csv:3: time_ms",
                "time_ms,delay_ms/0,-5|t.csv:2: delay_ms",
                "time_ms,delay_ms/0,12,5|t.csv:2: more cells",
                "time_ms,delay_ms/500,5/1,000,5|t.csv:3: more cells than the 2 columns; a comma in a number",
                "time_ms,delay_ms/500,5/\"1,000\",5|t.csv:3: time_ms: '1,000' seems to have a thousands separator",
                "time_ms;delay_ms/500;5/1.000;5|t.csv:3: '1.000' seems to have a thousands separator",
                "time_ms;delay_ms/0;1 200|t.csv:2: delay_ms: '1 200' seems to have a thousands separator",
                "seq=1 rtt=1m2.5s rd=20ms/seq=2 rtt=1ms|t.csv:1: this reply has no round trip",
                "seq=1 rtt=20 rd=20ms/seq=2 rtt=1ms|t.csv:1: this reply has no round trip",
                "time_ms,delay_ms,note/0,5/1,5,\"open/2,5|quote that is not closed at the end of its cell: (startline 3)",
                "time_ms,delay_ms,note/0,5,\"a/1,5,\"b/2,5|quote that is not closed",
                "time_ms,delay_ms|has no rows",
                "0,20/1,25/2,22|add the header time_s,delay_ms",
                "0,20/0.1,25/0.2,22|add the header time_s,delay_ms",
                "time,rtt/0,0.6/1,0.7|t.csv:1: the unit of 'rtt'",
                "time,rtt_ms/0,20/100,20|t.csv:1: the unit of 'time'",
                "time_s,latency_ms/0,20|t.csv:1: a latency may be one way",
                "time,rtt_ms/01.02.2025 10:00,20|t.csv:2: time: '01.02.2025 10:00' is not a time",
                "when,how_slow/0,20|t.csv:1: 'when,how_slow' starts no known form",
                "0,/500,|t.csv:1: delay_ms",
                "time,rtt/0,/1,|no number in its column rtt",
                "timestamp,relative,rtt/100,0,20/101,1,20/Total,1,40|t.csv:4: timestamp: 'total'",
                "20/25/22|t.csv:3: the time goes backwards",
                "20/22.5|t.csv:2: '22.5' is not a whole number",
                "0/0|t.csv:2: the last time",
                "icmp_seq=1 time=soon/icmp_seq=2 time=1 ms|t.csv:1: this reply has no round trip",
                "[9.0] icmp_seq=1 time=1 ms/[5.0] icmp_seq=2 time=1 ms|t.csv:2: the timestamp goes backwards",
                "PING a 56 bytes/icmp_seq=1 time=1 ms/999999999 packets transmitted|t.csv:3: the sequence numbers",
                "Request timeout for icmp_seq 0|has no reply"
            })
    void aBadTraceNamesItsLineAndTheCause(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0,", "1\n", "time_ms,delay_ms\n0,", "time,rtt\n", "time,rtt\n0:", "icmp_seq=1 time="})
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aHugeCellGetsAShortAnswer(String before) {
        assertThatThrownBy(() -> read(before + "1".repeat(200_000) + "x"))
                .isInstanceOf(UsageException.class)
                .message()
                .hasSizeLessThan(400);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Berlin, evening/t.csv|trace=Berlin, evening/t.csv,delay=1ms",
                "a, delayed, b/t.csv|delay=1ms,TRACE=a, delayed, b/t.csv",
                "runs, n=2/t.csv|lte,trace=\"runs, n=2/t.csv\",delay=1ms",
                "runs, n=2/t.csv|delay=1ms, Trace = 'runs, n=2/t.csv'"
            })
    void aPathMayHaveCommas(String path, String spec) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), "0,5");
        LinkSpec link = LinkSpec.parse(spec, folder);

        assertThat(link.trace).isNotNull();
        assertThat(link.delayNanos).isEqualTo(1_000_000);
    }

    @Test
    void aPathThatLooksLikeAKeyIsToldHowToBeQuoted() {
        assertThatThrownBy(() -> LinkSpec.parse("trace=runs, n=2/t.csv")).hasMessageContaining("trace=\"a, b.csv\"");
    }

    private Trace read(String text) throws IOException {
        return TraceFile.read(Files.writeString(folder.resolve("t.csv"), text));
    }

    /** The delay in the middle of each step of one loop. */
    private String delaysMillis(String text, long stepMillis) throws IOException {
        return delaysMillis((DelayTrace) read(text), stepMillis);
    }

    private static String delaysMillis(DelayTrace trace, long stepMillis) {
        long stepNanos = stepMillis * 1_000_000;
        return LongStream.iterate(stepNanos / 2, nanos -> nanos < trace.lengthNanos(), nanos -> nanos + stepNanos)
                .map(trace::delayNanos)
                .mapToObj(nanos -> nanos == DelayTrace.LOST ? "lost" : String.valueOf(nanos / 1_000_000))
                .collect(Collectors.joining(" "));
    }
}
