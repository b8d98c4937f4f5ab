//! What text mode asks outside a game's own prompts.

use crate::command::GameWords;
use crate::engine::{Exit, Question};
use crate::games::GameKind;
use crate::text::{Lang, tr};

pub fn ask(question: Question, lang: Lang) -> String {
    match question {
        Question::SetUp(phrase) => phrase.get(lang).to_owned(),
        Question::Confirm(Exit::Leave) => tr!(
            lang,
            "Leaving now forfeits the game. Really leave? (Y/N)",
            "现在退出就算认输，确定要退出吗？（Y/N）",
            "現在退出就算認輸，確定要退出嗎？（Y/N）"
        ),
        Question::Confirm(Exit::Resign) => tr!(
            lang,
            "Do you really want to give up this game yourself? (Y/N)",
            "是你自己要认输吗？（Y/N）",
            "是你自己要認輸嗎？（Y/N）"
        ),
        Question::Confirm(Exit::Quit) => tr!(
            lang,
            "Disconnecting now forfeits the game. Really quit? (Y/N)",
            "现在下线就算认输，确定要走吗？（Y/N）",
            "現在下線就算認輸，確定要走嗎？（Y/N）"
        ),
        Question::Confirm(Exit::Withdraw) => tr!(
            lang,
            "Withdrawing now forfeits this game too. Really withdraw? (Y/N)",
            "现在退赛，这一局也算认输。确定要退赛吗？（Y/N）",
            "現在退賽，這一局也算認輸。確定要退賽嗎？（Y/N）"
        ),
        Question::Confirm(Exit::CancelTournament) => tr!(
            lang,
            "That ends the tournament for everyone, with no champion. Really cancel? (Y/N)",
            "这会结束整场比赛，不设冠军。确定要取消吗？（Y/N）",
            "這會結束整場比賽，不設冠軍。確定要取消嗎？（Y/N）"
        ),
        Question::LeaveCompany => tr!(
            lang,
            "That takes you away from the others. The host can switch this table's game.\nLeave it? (Y/N)",
            "这会离开这一桌的人；想一起换游戏，请房主发送“换”。确定要走吗？（Y/N）",
            "這會離開這一桌的人；想一起換遊戲，請房主輸入「換」。確定要走嗎？（Y/N）"
        ),
        Question::WhichGame => {
            let rows = (1..)
                .zip(GameKind::all())
                .map(|(number, game)| format!("  {number} {}", game.name_words().get(lang)));
            tr!(lang, "Which game?", "玩哪个游戏？", "玩哪個遊戲？") + &rows.collect::<String>()
        }
        Question::Password => tr!(
            lang,
            "Or just type the password now.",
            "也可以现在直接输入密码。",
            "也可以現在直接輸入密碼。"
        ),
    }
}
