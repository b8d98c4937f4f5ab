//! A game as a client needs it to offer and draw a table, in the reader's language.

use serde_json::{Value as Json, json};

use crate::games::{
    Accepts, GameKind, OptionSpec, Variant, VariantPage, table_options, tournament_options,
};
use crate::text::{Lang, Phrase};

pub fn game(game: GameKind, variant: Option<&Variant>, lang: Lang) -> Json {
    let about = game.about();
    let rules = match variant.map(|variant| &variant.page) {
        None => about.rules.get(lang).to_owned(),
        Some(VariantPage::Addition(more)) => {
            format!("{}\n{}", about.rules.get(lang), more.get(lang))
        }
        Some(VariantPage::Own { rules, .. }) => rules.get(lang).to_owned(),
    };
    let variants = about
        .variants
        .iter()
        .map(|it| json!({"title": it.title.get(lang), "key": it.setting.0, "value": it.setting.1}));
    let uses = [
        ("table", table_options::for_table(game)),
        ("play", table_options::for_matching(game)),
        ("tournament", tournament_options::valid(game)),
    ];
    let specs = table_options::for_table(game)
        .into_iter()
        .chain([&tournament_options::FORMAT, &tournament_options::GAMES]);
    let options = specs.filter(|spec| table_options::matters(spec, game)).map(|spec| {
        let taken_by =
            uses.iter().filter(|(_, specs)| specs.iter().any(|it| it.name() == spec.name()));
        let mut fields = accepts(spec, lang);
        fields["for"] = taken_by.map(|(name, _)| *name).collect();
        fields["key"] = json!(spec.name());
        fields["name"] = json!(spec.key.get(lang));
        fields["about"] = json!(spec.about.get(lang));
        fields["default"] = json!(spec.default());
        fields
    });
    json!({
        "game": game,
        "title": about.title.get(lang),
        "pitch": about.pitch.get(lang),
        "rules": rules,
        "seats": [game.seats().start(), game.seats().end()],
        "characters": names(about.characters, lang),
        "variants": variants.collect::<Vec<_>>(),
        "options": options.collect::<Vec<_>>(),
        "pieces": game.pieces(lang),
    })
}

fn accepts(spec: &OptionSpec, lang: Lang) -> Json {
    match spec.accepts {
        Accepts::Switch { .. } => json!({"type": "switch"}),
        Accepts::Number { min, max, .. } => json!({"type": "number", "min": min, "max": max}),
        Accepts::OneOf(words) => {
            let choices =
                words.iter().map(|it| json!({"value": it.get(Lang::En), "name": it.get(lang)}));
            json!({"type": "choice", "choices": choices.collect::<Vec<_>>()})
        }
        Accepts::Lineup { .. } => json!({"type": "lineup"}),
        Accepts::OwnCharacter { .. } => json!({"type": "character"}),
        Accepts::Password => json!({"type": "password"}),
    }
}

fn names(phrases: &[Phrase], lang: Lang) -> Vec<&'static str> {
    phrases.iter().map(|phrase| phrase.get(lang)).collect()
}
