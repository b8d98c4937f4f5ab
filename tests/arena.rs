//! `tavern arena`, and hard bots on a real server.

mod support;

use support::{Server, run};

/// Each player's wins and forfeits, and what went to standard error.
fn arena(arguments: &[&str]) -> (Vec<(u32, u32)>, String) {
    let (succeeded, table, errors) = run(&[&["arena"], arguments].concat());
    assert!(succeeded, "{errors}");
    let row = |line: &str| {
        let from_right: Vec<&str> = line.split_whitespace().rev().collect();
        (from_right[6].parse().unwrap(), from_right[1].parse().unwrap())
    };
    (table.lines().skip(2).map(row).collect(), errors)
}

/// A program that does `before` at each prompt, and `after` once it has been told to stop.
#[cfg(unix)]
fn first_legal(before: &str, after: &str) -> String {
    let play = r#"l=${l#*legal\":[\"}; echo "${l%%\"*}""#;
    format!(
        "sh -c 'while read -r l; do case $l in *legal*) {before} {play};; *shutdown*) {after} exit;; esac; done'"
    )
}

#[test]
fn the_three_levels_come_in_order() {
    for (game, games) in [("cards", "300"), ("dice", "30")] {
        for [better, worse] in [["hard", "normal"], ["normal", "easy"]] {
            let (rows, _) = arena(&[game, better, worse, "-n", games]);
            assert!(rows[0].0 > rows[1].0, "{game}: {better} against {worse}: {rows:?}");
        }
    }
}

#[test]
fn normal_wins_far_more_than_its_share_at_a_large_table_of_each_variant() {
    for table in ["dice style=bar", "cards devil=on"] {
        let line = format!("{table} seats=6 normal easy easy easy easy easy -n 60");
        let (rows, _) = arena(&line.split(' ').collect::<Vec<_>>());
        assert!(rows[0].0 > 30 && rows.iter().all(|row| row.1 == 0), "{table}: {rows:?}");
    }
}

#[test]
fn hard_wins_far_more_than_its_share_of_cards_for_eight() {
    let (rows, _) = arena(&[&["cards", "hard", "-n", "400"][..], &["normal"; 7]].concat());
    assert!(rows[0].0 > 400 / 5, "{rows:?}");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads_and_they_verify() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = ["1", "3"].map(|jobs| {
        let file = folder.path().join(jobs);
        arena(&[
            "rich",
            "rounds=25",
            "easy",
            "normal",
            "hard",
            "-n",
            "3",
            "-j",
            jobs,
            "--out",
            file.to_str().unwrap(),
        ]);
        assert!(run(&["verify", file.to_str().unwrap()]).0);
        std::fs::read_to_string(file).unwrap()
    });
    assert_eq!(one, three);
    let first_seat =
        |game| serde_json::from_str::<serde_json::Value>(game).unwrap()["seats"][0]["name"].take();
    assert_eq!(one.lines().map(first_seat).collect::<Vec<_>>(), ["easy1", "normal2", "hard3"]);
}

#[cfg(unix)]
#[test]
fn a_program_that_crashes_hangs_or_talks_nonsense_loses_and_the_run_goes_on() {
    let cases = [
        ("sh -c 'exit 3'", "exit status: 3"),
        ("sh -c 'echo join; exec sleep 30'", "did not move in time"),
        ("yes 99x99", "refused"),
        ("echo quit", "it sent quit"),
        ("yes look", "in time"),
        ("true", "does it need --stdio"),
        ("yes thinking", "stray print"),
    ];
    for (program, reason) in cases {
        let (rows, errors) = arena(&["dice", program, "easy", "-n", "2", "--timeout", "1"]);
        assert_eq!(rows, [(0, 2), (2, 0)], "{program}");
        assert!(
            errors.contains(reason) || errors.contains("stopped reading"),
            "{program}: {errors}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_program_need_only_answer_prompts() {
    let (rows, _) =
        arena(&["cards", &first_legal("", ""), "easy", "easy", "-n", "6", "--timeout", "2"]);
    assert_eq!((rows[0].1, rows.iter().map(|row| row.0).sum::<u32>()), (0, 6));
}

#[test]
fn a_bad_request_gets_one_sentence() {
    let cases: [(&[&str], &str); 4] = [
        (&["cards", "seats=6", "easy", "hard"], "needs 6 players"),
        (&["duel", "easy"], "needs 2 players"),
        (&["dice", "easy", "hard", "life=3"], "dice takes wild=on|off"),
        (&["dice", "easy", "hardd"], "hardd is not easy, normal or hard"),
    ];
    for (arguments, reason) in cases {
        let (succeeded, _, errors) = run(&[&["arena"], arguments].concat());
        assert!(!succeeded && errors.contains(reason) && errors.lines().count() == 1, "{errors}");
    }
}

#[test]
fn a_server_plays_hard_bots_and_gives_hints() {
    let server = Server::start(&[]);
    let mut client = server.script();
    client.ok("solo duel hard life=3");
    client.until("prompt");
    let hint = client.ok("hint");
    client.ok(hint["move"].as_str().unwrap());
    assert!(client.play_to_the_end()["winner"].is_number());
}

#[cfg(unix)]
#[test]
fn one_process_plays_every_game_and_is_told_when_to_save() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, processes) in [("--persistent", 1), ("--jobs=1", 4)] {
        let saved = folder.path().join(flag);
        let program = first_legal("", &format!("echo $$ >> {};", saved.display()))
            .replace("'while", "'echo json; while");
        let (_, printed, errors) =
            run(&["arena", "dice", &program, "easy", "-n", "4", "--json", flag]);
        let standings: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(
            (&standings["games"], &standings["players"][0]["forfeits"]),
            (&4.into(), &0.into()),
            "{errors}"
        );
        assert_eq!(std::fs::read_to_string(saved).unwrap().lines().count(), processes);
    }
}

#[cfg(unix)]
#[test]
fn a_forfeit_is_on_record_and_a_few_refusals_can_be_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (
        folder.path().join("games"),
        first_legal("echo hmm;", "").replace("'while", "'echo join; while"),
    );
    arena(&["dice", &program, "easy", "-n", "1", "--out", file.to_str().unwrap()]);
    let record: serde_json::Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let seat = &record["seats"][0];
    assert_eq!(
        [&seat["name"], &seat["player"], &seat["forfeit"]["line"], &seat["forfeit"]["reason"]],
        ["sh1", &program, "hmm", "unknown_command"]
    );
    assert_eq!(arena(&["dice", &program, "easy", "-n", "2", "--refusals", "99"]).0[0].1, 0);
}

#[test]
fn one_game_runs_again_alone_and_is_replayed_with_advice() {
    let folder = tempfile::tempdir().unwrap();
    let [all, one] = [["-n", "5"], ["--only", "5"]].map(|[flag, value]| {
        let file = folder.path().join(flag).to_str().unwrap().to_owned();
        arena(&["cards", "easy", "normal", "hard", flag, value, "--out", &file]);
        file
    });
    let read = |file| std::fs::read_to_string(file).unwrap();
    assert_eq!(read(&all).lines().last(), read(&one).lines().next());

    let (succeeded, told, _) = run(&["replay", &all, "--only", "5", "--seat", "easy"]);
    let record: serde_json::Value = serde_json::from_str(&read(&one)).unwrap();
    let seat =
        record["seats"].as_array().unwrap().iter().position(|it| it["player"] == "easy").unwrap();
    let moves = record["log"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["type"] == "move" && it["seat"] == seat);
    assert!(succeeded && told.contains("wins!"), "{told}");
    assert_eq!(told.matches("hard would").count(), moves.count());
    assert!(run(&["replay", &all, "--seat", "9"]).2.contains("no one seat"));
}

#[cfg(unix)]
#[test]
fn a_kept_program_that_is_slow_to_exit_between_games_loses_nothing() {
    let program = first_legal("", "").replace("*shutdown*)", "*winner*) sleep 1.2;");
    let (rows, errors) =
        arena(&["dice", "easy", &program, "--persistent", "-n", "2", "--timeout", "2.5"]);
    assert_eq!(rows[1].1, 0, "{errors}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_lets_programs_save_and_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let [out, saved] = ["out", "saved"].map(|name| folder.path().join(name).display().to_string());
    let program =
        first_legal("[ -z $sent ] && kill -INT $PPID; sent=1;", &format!("touch {saved};"));
    let program = program.replace("sh -c '", "sh -c 'echo play dice; ");
    let (rows, errors) = arena(&[
        "dice",
        "easy",
        &program,
        "--persistent",
        "-n",
        "99999",
        "--timeout",
        "2",
        "--out",
        &out,
    ]);
    assert!(std::path::Path::new(&saved).exists(), "{errors}");
    let games = std::fs::read_to_string(&out).unwrap().lines().count();
    assert!(games < 99_999 && games as u32 == rows[0].0 + rows[1].0 && run(&["verify", &out]).0);
}
