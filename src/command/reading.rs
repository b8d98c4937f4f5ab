//! The ways to read a line that is not understood as it stands: without its opening words of intent,
//! without its closing thanks, or with a repeated word said once.

use super::{Lead, Lexer, Words};

/// No line needs more, and each costs a parse.
const MOST_READINGS: usize = 6;

/// No negation is among these, and nothing that addresses another player.
const INTENT: Words = Words(
    "i wo ill i\"ll i\"d_like_to i\"d_like let\"s lets let_me please ok okay well then now just try",
    "我 我们 咱们 那 那么 好 好吧 好的 行 就 先 想 建议 试试",
    "我們 咱們 那麼 建議 試試",
);
/// Alone these could begin a dare, as in 来开啊.
const INTENT_AFTER_ANOTHER: Words = Words("will want_to wanna want", "要 来 也 还是", "來 還是");
const VIEWING: Words = Words(
    "my show show_me see view check look look_at",
    "我的 看 看看 看下 看一下 查 查看 显示",
    "顯示",
);
/// Ordinary words that merely begin like the above.
const NO_LEAD: Words = Words("", "就是 那是 要不 好好 想开了 想开点 就不信", "想開了 想開點");
const COURTESY: Words = Words("please pls thanks thank_you", "好了 谢谢", "謝謝");

/// The line as typed comes first.
pub fn readings(line: &str) -> impl Iterator<Item = Lexer<'_>> {
    let mut last: Option<Lexer> = None;
    let next = move || {
        last = match last {
            None => Some(Lexer::new(line)),
            Some(last) => Some(
                without_lead(last)
                    .or_else(|| without_courtesy(last))
                    .or_else(|| said_once(last))?,
            ),
        };
        last
    };
    std::iter::from_fn(next).take(MOST_READINGS)
}

fn without_lead(mut line: Lexer) -> Option<Lexer> {
    let after_another = (line.lead() != Lead::None).then_some(Lead::Intent);
    let leads = [
        (NO_LEAD, None),
        (VIEWING, Some(Lead::Viewing)),
        (INTENT, Some(Lead::Intent)),
        (INTENT_AFTER_ANOTHER, after_another),
    ];
    let lead = line.choice(leads)??.max(line.lead());
    line.skip_any(" ,");
    (!line.at_end()).then(|| line.reread(line.remaining(), lead))
}

fn without_courtesy(line: Lexer) -> Option<Lexer> {
    let text = line.remaining();
    text.char_indices().rev().take(12).find_map(|(end, first)| {
        let (said, after) = text.split_at(end);
        let splits_a_word =
            first.is_ascii_alphabetic() && said.ends_with(|c: char| c.is_ascii_alphabetic());
        let is_courtesy = Lexer::new(after).is_one_of(COURTESY);
        (is_courtesy && !splits_a_word && !said.is_empty() && !line.is_question())
            .then(|| line.reread(said, line.lead().max(Lead::Padding)))
    })
}

/// `开开开` and `roll, roll`. Numbers are left alone: `1 1` may be 11.
fn said_once(line: Lexer) -> Option<Lexer> {
    let text = line.remaining();
    text.char_indices().skip(1).take(10).find_map(|(end, _)| {
        let (word, mut rest) = (&text[..end], line);
        if !word.chars().all(char::is_alphabetic) || Lexer::new(word).number().is_some() {
            return None;
        }
        let mut times = 0;
        while rest.literal(word) {
            rest.skip_any(" ,!");
            times += 1;
        }
        (times > 1 && rest.at_end() && !line.is_question())
            .then(|| line.reread(word, line.lead().max(Lead::Padding)))
    })
}
