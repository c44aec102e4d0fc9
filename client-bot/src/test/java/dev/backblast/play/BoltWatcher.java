package dev.backblast.play;

import static dev.backblast.internal.sim.Launcher.LOCAL_IDS;
import static dev.backblast.play.Playground.BOLT;
import static dev.backblast.play.Playground.BOLT_SPEED;
import static dev.backblast.play.Playground.FLYING;

import dev.backblast.bot.Behavior;
import dev.backblast.client.Controls;
import dev.backblast.client.Scene;
import dev.backblast.game.EntityView;
import dev.backblast.internal.client.DrawnEntity;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Looks at each frame of one bot, and notes all that must never happen to the bolts that it has thrown itself. */
final class BoltWatcher implements Behavior {
    private static final int MAX_TRACKS = 3000;

    /** One bolt, from its first frame to its latest. */
    static final class Track {
        final int firstX;
        int x;
        int y;
        int lastFrame;
        int frames;
        boolean alive = true;

        Track(EntityView bolt, int frame) {
            firstX = bolt.x();
            x = bolt.x();
            y = bolt.y();
            lastFrame = frame - 1;
        }
    }

    final Map<Integer, Track> tracks = new LinkedHashMap<>();
    final List<String> faults = new ArrayList<>();

    /** The furthest that any has gone against its velocity in one frame. */
    int longestStepBack;

    Behavior hands = (scene, controls) -> {};
    private int frame;

    @Override
    public void act(Scene scene, Controls controls) {
        frame++;
        for (EntityView bolt : scene.entities(BOLT)) {
            if (((DrawnEntity) bolt).isPredicted()) {
                if (!tracks.containsKey(bolt.id())) {
                    tracks.keySet().removeIf(id -> isSoonUsedAgain(id, bolt.id()));
                    tracks.put(bolt.id(), new Track(bolt, frame));
                }
                follow(bolt, tracks.get(bolt.id()));
            } else if (scene.drawnId(bolt.id()) != bolt.id()) {
                faults.add(bolt + " is drawn in the past as well");
            }
        }
        for (Iterator<Track> oldest = tracks.values().iterator(); tracks.size() > MAX_TRACKS; oldest.remove()) {
            oldest.next();
        }
        hands.act(scene, controls);
    }

    /** Local ids go round, and a launch that ends between two frames uses one up unseen. */
    private static boolean isSoonUsedAgain(int id, int newest) {
        return Math.max(id, newest) <= LOCAL_IDS && Math.floorMod(id - newest, LOCAL_IDS) < LOCAL_IDS / 4;
    }

    private void follow(EntityView bolt, Track track) {
        if (track.lastFrame != frame - 1) {
            faults.add(bolt + (track.lastFrame == frame ? " is drawn twice" : " has come back"));
        } else if (bolt.alive() && !track.alive) {
            faults.add(bolt + " has come back to life");
        }
        long onward = (long) (bolt.x() - track.x) * bolt.get(FLYING.vx())
                + (long) (bolt.y() - track.y) * bolt.get(FLYING.vy());
        longestStepBack = Math.max(longestStepBack, bolt.alive() ? (int) (-onward / BOLT_SPEED) : 0);
        track.x = bolt.x();
        track.y = bolt.y();
        track.alive = bolt.alive();
        track.lastFrame = frame;
        track.frames++;
    }
}
