//! The tests that every game joins, run over seeded random games.

use std::collections::HashMap;
use std::fmt::Debug;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde_json::Value as Json;

use super::{
    Audience, BotRng, Chance, Forfeit, Game, Occupant, Options, ParsedMove, Reader, Rules, Seat,
    Seats, Secret, Setup, Status, Step, Variant,
};
use crate::command::{Lexer, Setting};
use crate::text::untrusted::Name;
use crate::text::{Lang, Voice, width};

const MOST_STEPS: usize = 20_000;

/// What the suite needs to know of a game beyond its contract.
pub trait Probe: Game<Move: Debug> {
    /// The options to try, as typed.
    const VARIANTS: &[&str];
    const GAMES: u64;

    /// Moves to try in every position, legal or not.
    fn candidates() -> Vec<Self::Move>;

    /// Whether an accepted move is left out of `legal`, as another spelling of one that is in it.
    fn is_a_spelling(&self, _play: &Self::Move) -> bool {
        false
    }

    /// Asserts that nothing has been created or lost.
    fn check(&self);

    /// Changes whatever only `seat` (or nobody) knows.
    fn scramble(&mut self, seat: Seat, rng: &mut BotRng);

    /// Whether the rules let `reader` learn of `owner`'s secrets from this event.
    fn reveals(event: &Self::Event, owner: Seat, reader: Option<Seat>) -> bool;
}

macro_rules! join_suite {
    ($game:ty) => {
        crate::games::contract::suite::join_suite!(
            $game: listed_moves_are_the_accepted_ones, games_end_and_lose_nothing,
            everything_renders_in_every_language, saving_and_loading_changes_nothing,
            secrets_stay_secret, bots_play_legally_and_normal_beats_easy,
            normal_beats_easy_at_a_full_table_of_every_variant, hard_plays_legally_and_sees_no_secrets
        );
    };
    ($game:ty: $($test:ident),*) => {
        $(#[test] fn $test() { crate::games::contract::suite::$test::<$game>(); })*
    };
}
pub(crate) use join_suite;

pub type Events<G> = Vec<(Audience, <G as Rules>::Event)>;

/// A game with its chance, played without a table.
#[derive(Clone)]
pub struct Rig<G> {
    pub game: G,
    chance: Chance,
    seats: usize,
}

impl<G: Game> Rig<G> {
    pub fn new(seats: usize, options: &str, seed: u64) -> (Self, Events<G>) {
        let setting = |(key, value): (&str, &str)| Setting { key: key.into(), value: value.into() };
        let settings: Vec<_> =
            options.split(' ').filter_map(|s| s.split_once('=')).map(setting).collect();
        let options =
            Options::parse(&settings, &G::ABOUT.options.iter().collect::<Vec<_>>()).unwrap();
        let mut chance = Chance::new(Secret::draw(&mut BotRng::seed_from_u64(seed)), []);
        let mut step = Step::new(chance.draws());
        let game = G::start(&G::config(&options), &Setup { seats, characters: &[] }, &mut step);
        let events = step.events;
        (Rig { game, chance, seats }, events)
    }

    pub fn step<T>(
        &mut self,
        run: impl FnOnce(&mut G, &mut Step<G::Event>) -> T,
    ) -> (T, Events<G>) {
        let mut step = Step::new(self.chance.draws());
        (run(&mut self.game, &mut step), step.events)
    }

    pub fn act(&mut self, play: &G::Move) -> Result<Events<G>, G::Illegal> {
        let (result, events) = self.step(|game, step| game.act(play, step));
        assert!(result.is_ok() || events.is_empty(), "a refused move told something");
        result.map(|()| events)
    }

    /// Plays a typed move, and gives its events as JSON.
    pub fn play(&mut self, typed: &str) -> Result<Vec<Json>, G::Illegal> {
        let (ParsedMove::Move(play) | ParsedMove::Directive(play)) = G::parse(Lexer::new(typed))
        else {
            panic!("{typed} is no move")
        };
        Ok(self.act(&play)?.iter().map(|(_, event)| json(event)).collect())
    }

    pub fn decider(&self) -> Option<Seat> {
        match self.game.status() {
            Status::Deciding { seat, .. } if self.game.survivors().winner().is_none() => Some(seat),
            _ => None,
        }
    }

    fn saved(&self) -> String {
        serde_json::to_string(&(&self.game, &self.chance)).unwrap()
    }

    fn viewers(&self) -> impl Iterator<Item = Option<Seat>> + use<G> {
        Seat::all().take(self.seats).map(Some).chain([None])
    }

    fn apply(&mut self, action: &Action<G::Move>) -> Events<G> {
        match action {
            Action::Play(play) => self.act(play).ok().expect("a listed move was refused"),
            Action::Forfeit(seat, cause) => {
                self.step(|game, step| game.forfeit(*seat, *cause, step)).1
            }
            Action::NextRound => self.step(G::next_round).1,
        }
    }
}

pub fn json(value: &impl Serialize) -> Json {
    serde_json::to_value(value).unwrap()
}

enum Action<M> {
    Play(M),
    Forfeit(Seat, Forfeit),
    NextRound,
}

/// Shows `visit` every position of many games, with what is about to happen in it.
fn explore<G: Probe>(mut visit: impl FnMut(&Rig<G>, &Action<G::Move>, &mut BotRng)) {
    for seed in 0..G::GAMES {
        let mut rng = BotRng::seed_from_u64(seed);
        let options = G::VARIANTS[seed as usize % G::VARIANTS.len()];
        let (mut rig, _) = Rig::<G>::new(rng.random_range(G::SEATS), options, seed);
        for steps in 0.. {
            assert!(steps < MOST_STEPS, "seed {seed} did not end");
            let living: Vec<Seat> = rig.game.survivors().iter().collect();
            let action = match rig.decider() {
                _ if living.len() == 1 => break,
                _ if seed % 4 == 0 && rng.random_bool(0.03) => Action::Forfeit(
                    *living.choose(&mut rng).unwrap(),
                    *[Forfeit::GaveUp, Forfeit::Vanished].choose(&mut rng).unwrap(),
                ),
                None => Action::NextRound,
                Some(seat) => {
                    let (view, legal) = (rig.game.view(Some(seat)), rig.game.legal());
                    Action::Play(match rng.random_bool(0.5) {
                        true => legal.choose(&mut rng).unwrap().clone(),
                        false => G::normal(&view, &legal, &mut rng),
                    })
                }
            };
            visit(&rig, &action, &mut rng);
            rig.apply(&action);
        }
    }
}

pub fn listed_moves_are_the_accepted_ones<G: Probe>() {
    let candidates = G::candidates();
    explore::<G>(|rig, _, _| {
        let Some(seat) = rig.decider() else { return };
        assert!(rig.game.survivors().contains(seat));
        let legal = rig.game.legal();
        assert!(!legal.is_empty());
        assert!(G::LEGAL_FROM_VIEW.is_none_or(|of| of(&rig.game.view(Some(seat))) == legal));
        for (at, play) in legal.iter().enumerate() {
            assert_eq!(json(&play.to_string()).to_string(), format!("\"{play}\""));
            let mut spelled = String::new();
            G::spell(play, &mut spelled);
            assert_eq!(spelled, play.to_string());
            assert!(candidates.contains(play) && !legal[..at].contains(play), "{play}");
            assert_eq!(G::parse(Lexer::new(&play.to_string())), ParsedMove::Move(play.clone()));
        }
        let mut refusing = rig.clone();
        for play in candidates.iter().filter(|play| !rig.game.is_a_spelling(play)) {
            let accepted = match legal.contains(play) {
                true => rig.clone().act(play).is_ok(),
                false => refusing.act(play).is_ok(),
            };
            assert_eq!(accepted, legal.contains(play), "{play} in {}", rig.saved());
        }
        assert_eq!(refusing.saved(), rig.saved(), "a refusal changed the game");
    });
}

pub fn games_end_and_lose_nothing<G: Probe>() {
    explore::<G>(|rig, action, _| {
        let mut after = rig.clone();
        after.apply(action);
        after.game.check();
        let mut ranking = after.game.survivors().ranking();
        ranking.sort();
        assert_eq!(ranking, Seat::all().take(rig.seats).collect::<Vec<_>>());
    });
    for seed in 0..G::GAMES {
        let (mut rig, _) = Rig::<G>::new(*G::SEATS.end(), G::VARIANTS[0], seed);
        let ended = (0..MOST_STEPS).any(|_| {
            let first = rig.decider().map(|_| Action::Play(rig.game.legal().remove(0)));
            rig.apply(&first.unwrap_or(Action::NextRound));
            rig.game.survivors().winner().is_some()
        });
        assert!(ended, "always taking the first legal move did not end seed {seed}");
    }
}

pub fn occupants<G: Game>(game: &G) -> Vec<Occupant> {
    let characters = game.characters();
    (0..*G::SEATS.end())
        .map(|seat| Occupant {
            name: Name::guest(seat as u64),
            bot: false,
            level: None,
            character: characters.get(seat).copied(),
        })
        .collect()
}

fn reader<G: Game>(occupants: &[Occupant], viewer: Option<Seat>, lang: Lang) -> Reader<'_> {
    Reader {
        voice: Voice { lang, color: true },
        occupants,
        characters: G::ABOUT.characters,
        you: viewer.into_iter().collect(),
    }
}

pub fn everything_renders_in_every_language<G: Probe>() {
    let candidates = G::candidates();
    explore::<G>(|rig, action, rng| {
        let (occupants, events) = (occupants(&rig.game), rig.clone().apply(action));
        let viewer = rig.viewers().nth(rng.random_range(0..=rig.seats)).unwrap();
        let wrong = candidates.choose(rng).unwrap();
        for lang in Lang::ALL {
            let any = reader::<G>(&occupants, viewer, lang);
            let told = events.iter().filter(|(to, event)| !G::is_redundant(event, *to));
            let mut texts: Vec<_> = told.map(|(_, event)| G::narrate(event, &any)).collect();
            texts.push(G::describe(&rig.game.view(viewer), &any));
            assert!(G::ABOUT.pauses || rig.game.status() != Status::Intermission);
            if let Some(seat) = rig.decider() {
                let (view, legal) = (rig.game.view(Some(seat)), rig.game.legal());
                texts.push(G::ask(&view, &legal, &reader::<G>(&occupants, Some(seat), lang)));
                texts.extend(rig.clone().act(wrong).err().map(|why| G::explain(&why, lang)));
                let suggested = [None, Some(wrong)].map(|tried| G::suggest(&view, &legal, tried));
                for play in suggested.iter().flatten() {
                    assert!(
                        legal.contains(play) && play.to_string() != "challenge",
                        "{play} is suggested"
                    );
                }
            }
            for text in texts {
                assert!(!text.trim().is_empty());
                let is_a_board = G::ABOUT.redraws;
                assert!(
                    !is_a_board || text.lines().all(|line| width(line) <= 80),
                    "too wide: {text}"
                );
                assert!(lang != Lang::En || text.is_ascii(), "not English: {text}");
                assert!(lang == Lang::En || !text.is_ascii(), "not Chinese: {text}");
            }
        }
    });
}

pub fn saving_and_loading_changes_nothing<G: Probe>() {
    explore::<G>(|rig, action, _| {
        let (game, chance) = serde_json::from_str(&rig.saved()).unwrap();
        let (mut loaded, mut kept) = (Rig::<G> { game, chance, seats: rig.seats }, rig.clone());
        let stored = |events: Events<G>| -> Vec<Json> {
            events.iter().map(|(_, event)| json(event)).collect()
        };
        let events = stored(kept.apply(action));
        assert_eq!(stored(loaded.apply(action)), events);
        assert_eq!(loaded.saved(), kept.saved());
        for viewer in rig.viewers() {
            let shown = json(&(rig.game.view(viewer), rig.game.legal()));
            let read: (G::View, Vec<G::Move>) = serde_json::from_value(shown.clone()).unwrap();
            assert_eq!(json(&read), shown);
        }
        for event in events {
            assert_eq!(json(&serde_json::from_value::<G::Event>(event.clone()).unwrap()), event);
        }
    });
}

/// Every byte that `viewer` could be sent of a position and the events that led to it.
fn sent_to<G: Probe>(
    owner: Seat,
    viewer: Option<Seat>,
    rig: &Rig<G>,
    events: &Events<G>,
) -> Option<String> {
    let occupants = occupants(&rig.game);
    let reader = reader::<G>(&occupants, viewer, Lang::En);
    let view = rig.game.view(viewer);
    let mut sent = format!("{}{}", json(&view), G::describe(&view, &reader));
    if viewer.is_some() && viewer == rig.decider() {
        sent += &format!("{:?}", rig.game.legal());
    }
    for (_, event) in
        events.iter().filter(|(audience, _)| audience.includes(Seats::from_iter(viewer)))
    {
        if G::reveals(event, owner, viewer) {
            return None;
        }
        sent += &format!("{}{}", json(event), G::narrate(event, &reader));
    }
    Some(sent)
}

pub fn secrets_stay_secret<G: Probe>() {
    let mut scrambles_that_took = 0;
    explore::<G>(|rig, action, rng| {
        let owner = Seat(rng.random_range(0..rig.seats as u8));
        let mut twin = rig.clone();
        twin.game.scramble(owner, rng);
        scrambles_that_took += usize::from(twin.saved() != rig.saved());

        // The owner's move may name their secrets, so any move of the twin's may stand for it.
        let outcome = |rig: &Rig<G>, action: &Action<G::Move>| {
            let mut after = rig.clone();
            let events = after.apply(action);
            (after, events)
        };
        let twins = match action {
            Action::Play(_) if rig.decider() == Some(owner) => twin
                .game
                .legal()
                .into_iter()
                .map(|play| outcome(&twin, &Action::Play(play)))
                .collect(),
            _ => vec![outcome(&twin, action)],
        };
        let (after, events) = outcome(rig, action);
        for viewer in rig.viewers().filter(|&viewer| viewer != Some(owner)) {
            assert_eq!(
                sent_to(owner, viewer, rig, &vec![]),
                sent_to(owner, viewer, &twin, &vec![])
            );
            let Some(sent) = sent_to(owner, viewer, &after, &events) else { continue };
            let same = |(twin, events): &(_, _)| {
                sent_to(owner, viewer, twin, events).as_ref() == Some(&sent)
            };
            assert!(twins.iter().any(same), "{viewer:?} can tell {owner:?}'s secrets from {sent}");
        }
    });
    assert!(scrambles_that_took > 0 || rig_has_no_secrets::<G>());
}

fn rig_has_no_secrets<G: Probe>() -> bool {
    let (rig, _) = Rig::<G>::new(2, G::VARIANTS[0], 0);
    json(&rig.game.view(Some(Seat(0)))) == json(&rig.game.view(None))
}

/// Of so many games in which one `normal` plays `easy` in every other seat.
fn normal_wins<G: Probe>(seats: usize, options: &str, games: u64) -> u64 {
    let wins = |&seed: &u64| {
        let (mut rng, normal) = (BotRng::seed_from_u64(seed), Seat((seed % seats as u64) as u8));
        let (mut rig, _) = Rig::<G>::new(seats, options, seed);
        loop {
            if let Some(winner) = rig.game.survivors().winner() {
                return winner == normal;
            }
            let choice = rig.decider().map(|seat| {
                let choose = if seat == normal { G::normal } else { G::easy };
                Action::Play(choose(&rig.game.view(Some(seat)), &rig.game.legal(), &mut rng))
            });
            rig.apply(&choice.unwrap_or(Action::NextRound));
        }
    };
    (0..games).filter(wins).count() as u64
}

pub fn bots_play_legally_and_normal_beats_easy<G: Probe>() {
    let wins = normal_wins::<G>(2, G::VARIANTS[0], 400);
    assert!(wins * 100 > 400 * 58, "normal won only {wins} of 400");
}

pub fn normal_beats_easy_at_a_full_table_of_every_variant<G: Probe>() {
    let seats = *G::SEATS.end();
    for Variant { setting: (key, value), .. } in G::ABOUT.variants {
        let options = format!("{key}={value}");
        assert!(G::VARIANTS.iter().any(|tried| tried.contains(&options)), "{options}");
        let wins = normal_wins::<G>(seats, &options, 400);
        assert!(wins * seats as u64 > 600, "normal won only {wins} of 400 with {options}");
    }
}

pub fn hard_plays_legally_and_sees_no_secrets<G: Probe>() {
    // It is slow, so it is tried in a few positions of each kind.
    let mut tried = HashMap::new();
    explore::<G>(|rig, _, rng| {
        let Some(seat) = rig.decider() else { return };
        let (view, legal) = (rig.game.view(Some(seat)), rig.game.legal());
        let shown = json(&view);
        let kind = format!(
            "{} {} {} {} {} {}",
            shown["style"],
            shown["devil"],
            shown["phase"],
            shown["action"],
            shown["wild"],
            legal.len().ilog2()
        );
        let tries: &mut u32 = tried.entry(kind).or_default();
        if *tries == 2 || !rng.random_bool(0.3) {
            return;
        }
        *tries += 1;
        let mut twin = rig.game.clone();
        twin.scramble(rig.game.survivors().next(seat), rng);
        let think = |game: &G| {
            G::hard(&game.view(Some(seat)), &game.legal(), &mut BotRng::seed_from_u64(1))
        };
        let (play, reason) = think(&rig.game);
        assert!(legal.contains(&play), "{play} in {}", rig.saved());
        assert_eq!(think(&twin).0, play);
        for lang in Lang::ALL {
            let hint = G::advise(&play, &reason, lang);
            assert!(hint.is_ascii() == (lang == Lang::En) && !hint.contains("NaN"), "{hint}");
        }
    });
}
