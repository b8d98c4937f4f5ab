//! A slip of the keyboard never costs the game.

use super::stage::{GAMES, Stage};
use crate::command::{COMMANDS, GameWords};
use crate::games::GameKind;
use crate::tests::harness::has;
use crate::text::Lang;

fn has_forfeited(stage: &mut Stage) -> bool {
    let heard = stage.tavern.heard(&stage.bystander);
    has(&heard, "forfeit") || has(&heard, "over")
}

#[test]
fn only_the_plain_words_forfeit_unasked() {
    for game in GAMES {
        for line in ["resign", "quit", "认输", "認輸"] {
            let mut stage = Stage::at(game, true);
            stage.types(line);
            assert!(has_forfeited(&mut stage), "{game}: {line}");
        }
        let mut stage = Stage::at(game, false);
        stage.types("认输吧");
        assert!(has_forfeited(&mut stage), "a program was asked in {game}");
    }
}

#[test]
fn a_forfeit_needs_a_yes() {
    let answers = [
        ("y", true),
        ("确定", true),
        ("n", false),
        ("算了", false),
        ("继续", false),
        ("认输吧", false),
        ("是吗", false),
    ];
    for (answer, forfeits) in answers {
        let mut stage = Stage::at("dice", true);
        stage.types("认输吧");
        stage.types(answer);
        assert_eq!(has_forfeited(&mut stage), forfeits, "{answer}");
    }
}

#[test]
fn a_question_does_not_outlive_the_state_that_it_was_asked_in() {
    let mut stage = Stage::at("rich", true);
    stage.types("step 1");
    stage.types("n");
    assert!(stage.types("bye").contains("(Y/N)"));
    for line in ["step 2", "n"] {
        stage.tavern.ok(&stage.bystander.clone(), line);
    }
    stage.types("y");
    assert!(!has_forfeited(&mut stage));
}

#[test]
fn an_empty_line_asks_again_and_changes_nothing() {
    let questions = [
        ("rich gift", "", "gift house"),
        ("rich offer", "", "Buy this plot"),
        ("duel", "", "Play a card"),
        ("dice", "bye", "(Y/N)"),
        ("lobby", "solo", "Which game?"),
        ("asked for a password", "", "password"),
    ];
    for (place, before, question) in questions {
        let mut stage = Stage::at(place, true);
        stage.types(before);
        for blank in ["", " ", "\u{3000}"] {
            assert!(stage.types(blank).contains(question), "{place}");
        }
        assert!(stage.tavern.heard(&stage.bystander).is_empty(), "{place}");
    }
}

#[test]
fn an_ordinal_that_is_also_another_rows_number_is_refused() {
    let mut stage = Stage::at("rich", true);
    stage.types("sell 5");
    assert!(!stage.types("step 63").contains("1 upgrade"));
    assert!(stage.types("the second one").contains("either of two rows"));
    assert!(stage.types("the first one").contains("sleep"));
}

#[test]
fn a_bare_say_sends_the_line_that_was_not_understood_once() {
    let mut stage = Stage::at("dice", true);
    assert!(stage.types("我开玩笑的").contains("Type say to send it"));
    stage.types("say");
    stage.types("say");
    let heard = stage.tavern.heard(&stage.bystander);
    assert_eq!((heard.len(), &heard[0]["text"]), (1, &"我开玩笑的".into()));
}

#[test]
fn a_suggestion_is_never_a_challenge_or_a_forfeit_that_was_not_meant() {
    let lines = ["手牌呢啊", "再次", "开心", "见面", "认真", "king", "quiet", "design", "密码 123"];
    for place in ["dice", "cards", "between rounds"] {
        let mut stage = Stage::at(place, true);
        for line in lines {
            let screen = stage.types(line);
            let offered = screen.split_once("Did you mean ").map_or("", |(_, word)| word);
            let drastic = ["开", "再见", "认输", "quit", "resign", "ping", "密語"];
            assert!(!drastic.iter().any(|word| offered.starts_with(word)), "{line}: {screen}");
        }
    }
    assert!(Stage::at("dice", true).types("chalenge").contains("Did you mean challenge?"));
}

/// Each with its last letter wrong, and with one too many.
fn misspelled_words() -> Vec<String> {
    let games =
        GameKind::all().iter().flat_map(|it| it.move_words().iter().chain([it.name_words()]));
    let words = COMMANDS.iter().map(|spec| &spec.words).chain(games);
    let misspell = |word: &str| {
        let slip = if word.is_ascii() { 'z' } else { '哒' };
        let stem: String = word.chars().take(word.chars().count().saturating_sub(1)).collect();
        [format!("{stem}{slip}"), format!("{word}{slip}")]
    };
    words.flat_map(|words| Lang::ALL.map(|lang| words.get(lang))).flat_map(misspell).collect()
}

#[test]
fn each_word_that_a_refusal_suggests_is_accepted() {
    let places = ["lobby", "alone", "waiting", "between rounds", "rich offer", "rich shop"];
    let (mut suggested, mut faults) = (0, Vec::new());
    for place in places.into_iter().chain(GAMES) {
        let mut stage = Stage::at(place, false);
        let mut words: Vec<String> = Vec::new();
        for line in misspelled_words() {
            let reply = stage.types(&line);
            if !reply.contains("unknown_command") {
                stage = Stage::at(place, false);
            }
            let word = reply.split_once("Did you mean ").and_then(|(_, it)| it.split_once('?'));
            words.push(word.map_or("", |(word, _)| word).to_owned());
        }
        words.sort();
        words.dedup();
        for word in words.iter().filter(|word| !word.is_empty()) {
            let reply = Stage::at(place, false).types(word);
            if reply.starts_with(r#"{"type":"error""#) {
                faults.push(format!("{place}: {word}: {reply}"));
            }
            suggested += 1;
        }
    }
    assert!(faults.is_empty() && suggested > 100, "{suggested}\n{}", faults.concat());
}
