//! A cluster on the fake clock, in each way that it can fail.

use serde_json::{Value, json};

use super::cluster::{Cluster, MachineState, Visitor};
use super::harness::{find, has, kinds};
use crate::engine::TABLE_VERSION;
use crate::engine::{AdminCommand, Moderation};
use crate::limits::Limits;
use crate::server::outbox::ConnState;

/// A lease, and the roll calls that follow it.
const TAKEOVER: f64 = 6.5;

pub fn three_nodes() -> Cluster {
    Cluster::new(3, 1, Limits::default())
}

/// Visitors on those machines, at a table that the first has opened.
pub fn seated<const N: usize>(
    cluster: &mut Cluster,
    at: [usize; N],
    opening: &str,
) -> ([Visitor; N], Value) {
    let visitors = at.map(|at| cluster.visitor(at));
    let room = cluster.ok(&visitors[0], opening)[0]["room"].clone();
    for visitor in &visitors[1..] {
        cluster.ok(visitor, &format!("join {room}"));
    }
    (visitors, room)
}

/// A game of dice on machine 0, in which the second player has been prompted, with a bid to beat.
fn in_play<const N: usize>(
    cluster: &mut Cluster,
    at: [usize; N],
    options: &str,
) -> ([Visitor; N], Value) {
    let (players, _) = seated(cluster, at, &format!("dice {options}"));
    cluster.ok(&players[0], "start");
    for count in 1..=N {
        let turn = cluster.ok(&players[0], "look")[0]["view"]["turn"].as_u64().unwrap() as usize;
        cluster.ok(&players[turn], &format!("{count}x2"));
        if turn == 0 {
            break;
        }
    }
    let prompt = find(&cluster.heard(&players[1]), "prompt").clone();
    players.iter().for_each(|player| drop(cluster.heard(player)));
    (players, prompt)
}

fn come_back(cluster: &mut Cluster, player: &Visitor, at: usize) -> (Visitor, Vec<Value>) {
    let visitor = Visitor { token: player.token.clone(), ..cluster.visitor(at) };
    let heard = cluster.ok(&visitor, &format!("resume {}", player.token));
    (visitor, heard)
}

/// The line reaches its table on machine 0, whose commit then gets so many of its three steps.
fn die_during(cluster: &mut Cluster, player: &Visitor, line: &str, commit_steps: usize) {
    cluster.feed(player, line);
    cluster.send_packets(player.at);
    for (_, to, packet) in std::mem::take(&mut cluster.packets) {
        cluster.deliver(to, packet);
    }
    cluster.work(0);
    (0..commit_steps).for_each(|_| assert!(cluster.advance_commit(0)));
    cluster.machines[0].state = MachineState::Dead;
}

#[test]
fn a_move_counts_once_wherever_in_its_commit_the_tables_node_dies() {
    for commit_steps in 0..=3 {
        let cluster = &mut three_nodes();
        let ([_, bob, cy], _) = in_play(cluster, [0, 1, 2], "");
        die_during(cluster, &bob, "challenge", commit_steps);
        cluster.wait(4.0);
        assert_eq!(cluster.heard(&bob), [] as [Value; 0]);
        cluster.wait(TAKEOVER - 4.0);
        let (of_bob, of_cy) = (cluster.heard(&bob), cluster.heard(&cy));
        let count = |heard: &[Value], kind| kinds(heard).iter().filter(|&&it| it == kind).count();
        assert_eq!((count(&of_bob, "ok"), count(&of_bob, "error")), (1, 0), "{of_bob:?}");
        assert_eq!([&of_bob, &of_cy].map(|heard| count(heard, "reveal")), [1, 1]);
        assert_eq!(find(&of_cy, "disconnected")["seat"], 0);
    }
}

#[test]
fn the_end_of_a_game_reaches_those_whose_table_or_session_died_with_it() {
    let cluster = &mut three_nodes();
    let ([_, bob], _) = in_play(cluster, [0, 1], "");
    die_during(cluster, &bob, "resign", 2);
    cluster.wait(TAKEOVER);
    assert_eq!(find(&cluster.heard(&bob), "over")["winner"], 0);

    let cluster = &mut three_nodes();
    let ([ann, bob], _) = in_play(cluster, [0, 1], "");
    cluster.machines[1].state = MachineState::Dead;
    cluster.ok(&ann, "resign");
    cluster.wait(TAKEOVER);
    assert_eq!(find(&come_back(cluster, &bob, 2).1, "over")["winner"], 1);
}

#[test]
fn a_dead_nodes_players_drop_and_resume_anywhere_at_the_very_prompt() {
    let cluster = &mut three_nodes();
    let ([ann, bob], prompt) = in_play(cluster, [0, 1], "");
    cluster.machines[1].state = MachineState::Dead;
    cluster.wait(TAKEOVER);
    assert_eq!(find(&cluster.heard(&ann), "disconnected")["seat"], 1);
    let (bob, heard) = come_back(cluster, &bob, 2);
    assert!(["id", "legal", "view"].iter().all(|key| find(&heard, "prompt")[key] == prompt[key]));
    cluster.ok(&bob, "challenge");
    assert!(has(&cluster.heard(&ann), "reconnected"));
}

#[test]
fn a_node_that_wakes_too_late_shows_nothing_but_a_goodbye() {
    let cluster = &mut three_nodes();
    let ([_, bob, cy], _) = in_play(cluster, [0, 0, 1], "");
    cluster.feed(&bob, "challenge");
    cluster.machines[0].state = MachineState::Paused;
    cluster.wait(TAKEOVER);
    cluster.machines[0].state = MachineState::Running;
    cluster.wait(1.0);
    assert_eq!(cluster.heard(&bob), [json!({"type": "bye", "reason": "restart"})]);
    assert_eq!(cluster.machines[0].state, MachineState::Exited);
    assert!(!has(&cluster.heard(&cy), "reveal"));
}

#[test]
fn no_clock_runs_and_no_node_is_fenced_while_a_service_is_down() {
    for is_the_bus in [false, true] {
        let cluster = &mut three_nodes();
        let ([ann, bob], _) = in_play(cluster, [0, 1], "turn=10");
        let ([_, di], _) = in_play(cluster, [0, 0], "turn=0");
        (cluster.is_bus_down, cluster.is_database_down) = (is_the_bus, !is_the_bus);
        cluster.wait(60.0);
        cluster.feed(&bob, "challenge");
        assert_eq!(has(&cluster.send(&di, "challenge"), "reveal"), is_the_bus);
        (cluster.is_bus_down, cluster.is_database_down) = (false, false);
        cluster.wait(1.0);
        let heard = cluster.heard(&ann);
        assert!(has(&heard, "reveal") && !has(&heard, "timeout") && !has(&heard, "disconnected"));
        assert!((0..3).all(|at| cluster.is_running(at)));
    }
}

#[test]
fn of_two_logins_at_once_the_later_has_the_seat() {
    let cluster = &mut three_nodes();
    let ([ann, bob], prompt) = in_play(cluster, [0, 1], "");
    let rivals = [cluster.visitor(0), cluster.visitor(2)];
    rivals.iter().for_each(|rival| cluster.feed(rival, &format!("resume {}", bob.token)));
    cluster.settle();
    let [of_bob, of_earlier, of_later] = [&bob, &rivals[0], &rivals[1]].map(|it| cluster.heard(it));
    assert!([of_bob, of_earlier].iter().all(|heard| find(heard, "bye")["reason"] == "replaced"));
    assert_eq!(find(&of_later, "prompt")["id"], prompt["id"]);
    cluster.ok(&rivals[1], "challenge");
    assert_eq!(cluster.ok(&ann, "look")[0]["seats"][1]["away"], false);
}

#[test]
fn a_change_to_a_player_who_was_claimed_meanwhile_is_never_shown() {
    let cluster = &mut three_nodes();
    let (ann, other) = (cluster.visitor(0), cluster.visitor(1));
    let token = cluster.ok(&ann, "register ann secret")[0]["token"].clone();
    cluster.is_bus_down = true;
    cluster.ok(&other, &format!("resume {}", token.as_str().unwrap()));
    assert_eq!(cluster.send(&ann, "logout all"), [json!({"type": "bye", "reason": "replaced"})]);
    assert_eq!(cluster.node(0).0.state(ann.conn), ConnState::Closing);
}

#[test]
fn a_table_does_not_start_under_someone_who_is_leaving_it() {
    let cluster = &mut three_nodes();
    let ([ann, bob], _) = seated(cluster, [0, 1], "dice");
    let ([_], elsewhere) = seated(cluster, [2], "cards");
    cluster.machines[2].state = MachineState::Paused;
    cluster.send(&bob, &format!("join {elsewhere}"));
    assert_eq!(cluster.send(&ann, "start")[0]["code"], "not_allowed");
    cluster.machines[2].state = MachineState::Running;
    cluster.settle();
    assert_eq!(cluster.heard(&bob)[0]["room"], elsewhere);

    // A refusal lifts the mark, and so does time.
    let ([ann, bob], _) = seated(cluster, [0, 1], "dice");
    assert_eq!(cluster.send(&bob, "join 99999")[0]["code"], "no_such_room");
    cluster.ok(&ann, "start");
    let ([ann, bob], _) = seated(cluster, [0, 0], "dice");
    cluster.is_bus_down = true;
    cluster.send(&bob, &format!("join {elsewhere}"));
    cluster.wait(15.0);
    cluster.ok(&ann, "start");
}

#[test]
fn adopted_tables_are_shared_and_their_clocks_keep_what_they_had_left() {
    let cluster = &mut three_nodes();
    cluster.wait(100.0);
    cluster.machines[1] = cluster.new_machine();
    cluster.wait(TAKEOVER);
    let games = [(); 4].map(|()| in_play(cluster, [0, 1], "turn=60").0);
    cluster.wait(20.0);
    cluster.machines[0].state = MachineState::Dead;
    cluster.wait(TAKEOVER);
    for [_, bob] in &games {
        let seconds = find(&cluster.ok(bob, &format!("resume {}", bob.token)), "prompt")["seconds"]
            .as_u64()
            .unwrap();
        assert!((38..=41).contains(&seconds), "{seconds}");
    }
    assert_eq!([1, 2].map(|at| cluster.node(at).0.cluster_counts().unwrap().adoptions), [2, 2]);
    assert_eq!(cluster.ok(&games[0][1], "rooms")[0]["total"], 4);
}

#[test]
fn a_node_that_is_told_to_stop_hands_over_at_once() {
    let cluster = &mut three_nodes();
    let ([ann, bob], _) = in_play(cluster, [0, 1], "");
    cluster.terminate(0);
    assert_eq!(find(&cluster.heard(&ann), "bye")["reason"], "restart");
    assert!(has(&cluster.ok(&bob, "challenge"), "reveal"));
    assert!(has(&come_back(cluster, &ann, 2).1, "room"));
}

#[test]
fn a_table_of_a_later_version_waits_untouched_for_a_node_that_can_read_it() {
    let cluster = &mut three_nodes();
    let ([_, bob], _) = in_play(cluster, [0, 1], "");
    let set_version = |cluster: &Cluster, version| {
        cluster.database.data().tables.values_mut().for_each(|(_, row)| row.version = version)
    };
    set_version(cluster, TABLE_VERSION + 1);
    cluster.machines[0].state = MachineState::Dead;
    cluster.feed(&bob, "challenge");
    cluster.wait(70.0);
    assert_eq!(cluster.heard(&bob)[0]["code"], "rate_limited");
    set_version(cluster, TABLE_VERSION);
    cluster.wait(1.0);
    assert!(has(&cluster.ok(&bob, "challenge"), "reveal"));
}

#[test]
fn a_whole_cluster_that_dies_comes_back_as_a_lone_server_does() {
    let cluster = &mut three_nodes();
    let ([_, bob], prompt) = in_play(cluster, [0, 1], "");
    cluster.machines.clear();
    cluster.wait(500.0);
    cluster.machines = vec![cluster.new_machine()];
    cluster.wait(200.0);
    assert_eq!(find(&come_back(cluster, &bob, 0).1, "prompt")["view"], prompt["view"]);
}

#[test]
fn a_node_that_alone_has_lost_the_bus_gives_up_its_tables() {
    for nodes in [2, 3] {
        let cluster = &mut Cluster::new(nodes, 1, Limits::default());
        let ([ann, bob], _) = in_play(cluster, [0, 1], "");
        cluster.machines[0].is_off_the_bus = true;
        cluster.feed(&bob, "challenge");
        cluster.wait(TAKEOVER + 1.0);
        assert!(has(&cluster.heard(&bob), "reveal"));
        assert_eq!(find(&cluster.heard(&ann), "bye")["reason"], "restart");
        assert!((1..nodes).all(|at| cluster.is_running(at)));
    }
}

#[test]
fn a_connection_is_replaced_even_while_the_bus_is_down_and_its_seat_is_kept() {
    let cluster = &mut three_nodes();
    let ([ann, bob], prompt) = in_play(cluster, [0, 0], "");
    let again = cluster.visitor(1);
    cluster.is_bus_down = true;
    cluster.wait(1.0);
    cluster.feed(&again, &format!("resume {}", bob.token));
    cluster.wait(200.0);
    assert_eq!(find(&cluster.heard(&bob), "bye")["reason"], "replaced");
    cluster.is_bus_down = false;
    cluster.wait(1.0);
    assert_eq!(find(&cluster.heard(&again), "prompt")["id"], prompt["id"]);
    assert!(!has(&cluster.heard(&ann), "timeout"));
}

#[test]
fn someone_whose_node_has_died_can_be_followed_and_kicked() {
    let cluster = &mut three_nodes();
    let ([ann, bob], _) = in_play(cluster, [0, 1], "");
    let name = cluster.ok(&bob, "look")[0]["seats"][1]["name"].as_str().unwrap().to_owned();
    cluster.machines[1].state = MachineState::Dead;
    cluster.wait(TAKEOVER);
    let follower = cluster.visitor(2);
    cluster.ok(&follower, &format!("watch {name}"));
    let (node, now) = cluster.node(2);
    node.admin(AdminCommand::Moderate(Moderation::Kick(name)), now);
    cluster.settle();
    assert_eq!(find(&cluster.heard(&ann), "over")["winner"], 0);
}

#[test]
fn someone_whose_node_has_died_learns_that_they_lost_their_seat() {
    let cluster = &mut three_nodes();
    let ([_, bob], room) = seated(cluster, [0, 1], "dice");
    cluster.machines[1].state = MachineState::Dead;
    cluster.wait(130.0);
    let (_, heard) = come_back(cluster, &bob, 2);
    assert_eq!(*find(&heard, "left"), json!({"type": "left", "room": room, "reason": "dropped"}));
}

#[test]
fn a_quick_match_fills_though_another_node_now_matches_players() {
    for game in ["dice", "cards", "rich"] {
        let cluster = &mut three_nodes();
        let ([_], room) = seated(cluster, [2], &format!("play {game}"));
        for at in [0, 1] {
            let (old, new) = (cluster.machines.len(), cluster.new_machine());
            cluster.machines.push(new);
            cluster.terminate(at);
            cluster.wait(0.5);
            let seeker = cluster.visitor(old);
            let joined = cluster.ok(&seeker, &format!("play {game}"))[0]["room"].clone();
            let is_open = cluster.ok(&seeker, "rooms")[0]["rooms"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["room"] == room);
            assert!(joined == room || !is_open, "{game}");
        }
    }
}
