//! The tests of a store that several nodes share. PostgreSQL and the simulation's fake both join them.

use std::time::Duration;

use super::fake::{FakeDatabase, FakeStore};
use super::{account, commit, find};
use crate::engine::{
    Batch, Change, Claim, Claims, Counters, Guess, Hearing, Home, Lookup, NodeId, NumberClaim,
    PlayerId, PlayerRow, RollCall, RollCallRequest, StoredReports, TableClock, TableId,
    TableLocation, TableNumber, TableRow, Time, Verdict,
};
use crate::store::contract::{Error, Store};
use crate::text::untrusted::{Name, NameKey};

pub const LEASE: Duration = Duration::from_secs(100);

pub trait Shared {
    type Store: Store;

    fn connect(&self) -> Self::Store;

    /// By the database's clock.
    fn let_pass(&self, time: Duration);
}

macro_rules! serves_a_cluster {
    ($open:expr $(, #[$attribute:meta])?) => {
        crate::store::tests::each!(
            [$(#[$attribute])?] cluster, $open => a_claim_ends_the_last_nodes_writes, a_name_has_one_holder,
            a_number_has_one_table, a_tournament_and_its_tables_are_adopted_together, guesses_are_counted_for_all_nodes,
            a_silent_node_is_fenced_and_its_tables_and_mail_are_handed_on, an_outage_fences_nobody,
            a_node_that_hears_less_than_another_is_fenced,
            a_later_version_of_a_table_is_left_alone
        );
    };
}
pub(crate) use serves_a_cluster;

impl Shared for FakeDatabase {
    type Store = FakeStore;

    fn connect(&self) -> FakeStore {
        self.connect()
    }

    fn let_pass(&self, time: Duration) {
        self.data().now += time;
    }
}

mod fake {
    super::serves_a_cluster!(super::FakeDatabase::new(super::LEASE));
}

fn join<D: Shared, const N: usize>(database: &D) -> [(D::Store, NodeId); N] {
    std::array::from_fn(|_| {
        let mut store = database.connect();
        let node = store.snapshot().unwrap().node;
        (store, node)
    })
}

fn player(id: u64, name: &str, node: NodeId) -> Change {
    Change::Player(Box::new(PlayerRow { node: Some(node), ..account(id, name) }))
}

fn claim(store: &mut impl Store, claim: Claim) -> Verdict {
    let claims = Claims { players: vec![claim], ..Claims::default() };
    store.commit(&Batch { claims, ..Batch::default() }, 0).unwrap().verdicts.players.remove(0)
}

fn claim_number(store: &mut impl Store, number: u32, table: Option<u64>) -> Option<TableLocation> {
    let numbers = vec![NumberClaim { number: TableNumber(number), table: table.map(TableId) }];
    let claims = Claims { numbers, ..Claims::default() };
    store.commit(&Batch { claims, ..Batch::default() }, 0).unwrap().verdicts.numbers[0]
}

fn open_table(store: &mut impl Store, id: u64, version: u32) {
    claim_number(store, id as u32, Some(id));
    let (number, clock) =
        (TableNumber(id as u32), TableClock { millis_behind: 2000, stopped_at: None });
    let row =
        TableRow { id: TableId(id), number: Some(number), version, state: "{}".into(), clock };
    commit(store, 0, vec![Change::Table(row)]);
}

fn call_roll(store: &mut impl Store, generation: u64) -> RollCall {
    let roll_call = Some(RollCallRequest { generation, table_version: 1, ..Default::default() });
    store.commit(&Batch { roll_call, ..Batch::default() }, 0).unwrap().roll_call.unwrap()
}

pub fn a_claim_ends_the_last_nodes_writes(database: impl Shared) {
    let [(mut one, first), (mut two, second)] = join(&database);
    open_table(&mut one, 7, 1);
    commit(&mut one, 0, vec![player(1, "ann", first), Change::Joined(TableId(7), PlayerId(1))]);
    for _ in 0..2 {
        let Verdict::Player(row, tables) = claim(&mut two, Claim::Player(PlayerId(1))) else {
            panic!()
        };
        assert_eq!((row.node, row.epoch, tables[0].id), (Some(second), 1, TableId(7)));
    }
    let changes = vec![player(1, "late", first), player(2, "bob", first)];
    assert_eq!(commit(&mut one, 0, changes).superseded, [PlayerId(1)]);
    let named = ["ann", "late", "bob"]
        .map(|it| find(&mut two, Lookup::Name(NameKey::all_of(it)[0].clone())));
    assert_eq!(named, [Some(1), None, Some(2)]);
    assert!(matches!(claim(&mut two, Claim::Player(PlayerId(3))), Verdict::Denied));
    assert_eq!(call_roll(&mut two, 0).accounts, 2);
    assert_eq!(call_roll(&mut one, 0).taken, [(PlayerId(1), Home { node: second, epoch: 1 })]);
    assert_eq!(call_roll(&mut one, 0).taken, []);
    let batch = Batch { lookups: vec![Lookup::Id(PlayerId(1))], ..Batch::default() };
    assert_eq!(one.commit(&batch, 0).unwrap().found[0].table, Some(TableNumber(7)));
}

pub fn a_name_has_one_holder(database: impl Shared) {
    let [(mut one, first), (mut two, second)] = join(&database);
    let gone = PlayerRow {
        registered: false,
        expires_at: Some(Time::from_millis(9000)),
        ..account(3, "cy")
    };
    commit(&mut one, 0, vec![player(1, "ann", first), Change::Player(gone.into())]);
    commit(&mut two, 0, vec![player(2, "bob", second)]);
    let is_granted = |store: &mut _, id, name| {
        matches!(claim(store, Claim::Name(PlayerId(id), Name::stored(name))), Verdict::Granted)
    };
    assert!(!is_granted(&mut two, 2, "ANN") && !is_granted(&mut two, 1, "free"));
    assert!(is_granted(&mut two, 2, "cy") && !is_granted(&mut one, 1, "cy"));
    let Verdict::Player(displaced, _) = claim(&mut one, Claim::Player(PlayerId(3))) else {
        panic!()
    };
    assert!(displaced.name.guest_number().is_some());
    // The row says that the name was not used after all.
    commit(&mut two, 0, vec![player(2, "bob", second)]);
    assert!(is_granted(&mut one, 1, "cy"));
}

pub fn a_number_has_one_table(database: impl Shared) {
    let [(mut one, first), (mut two, second)] = join(&database);
    let owner = |table, node| Some(TableLocation { table: TableId(table), node: Some(node) });
    assert_eq!(claim_number(&mut two, 5, None), None);
    assert_eq!(claim_number(&mut one, 5, Some(1)), owner(1, first));
    assert_eq!(claim_number(&mut two, 5, Some(2)), owner(1, first));
    commit(&mut one, 0, vec![Change::TableClosed(TableId(1))]);
    assert_eq!(claim_number(&mut two, 5, Some(3)), owner(3, second));
}

pub fn guesses_are_counted_for_all_nodes(database: impl Shared) {
    let mut nodes = join::<_, 2>(&database);
    let mut is_allowed = |attempt: usize, host, is_wrong| {
        let guess = Guess { account: PlayerId(1), from: [192, 0, 2, host].into(), is_wrong };
        matches!(claim(&mut nodes[attempt % 2].0, Claim::Guess(guess)), Verdict::Granted)
    };
    assert_eq!((0..9).filter(|&attempt| is_allowed(attempt, 1, true)).count(), 5);
    assert!(!is_allowed(0, 1, false) && is_allowed(0, 2, false));
}

pub fn a_silent_node_is_fenced_and_its_tables_and_mail_are_handed_on(database: impl Shared) {
    let [(mut dead, first), (mut two, second), (mut three, third)] = join(&database);
    (1..=4).for_each(|id| open_table(&mut dead, id, 1));
    claim_number(&mut dead, 99, Some(99));
    commit(&mut two, 0, vec![player(2, "bob", second)]);
    let mail = |offset, node| StoredReports { node, offset, bytes: "line\n".into() };
    let seated = |player| Change::Joined(TableId(2), PlayerId(player));
    let last = Batch {
        changes: vec![player(1, "ann", first), seated(1), seated(2)],
        mail: vec![mail(0, second), mail(5, second), mail(0, third)],
        counters: Counters { now: Time::from_millis(9000), ..Counters::default() },
        roll_call: Some(RollCallRequest { delivered: vec![(second, 7)], ..Default::default() }),
        ..Batch::default()
    };
    let generation = dead.commit(&last, 0).unwrap().roll_call.unwrap().generation;

    database.let_pass(LEASE * 6 / 10);
    assert_eq!(call_roll(&mut two, generation).nodes.len(), 3);
    call_roll(&mut three, generation);
    database.let_pass(LEASE * 6 / 10);
    let [of_two, of_three] = [&mut two, &mut three].map(|store| call_roll(store, generation));
    assert!(!of_two.nodes.contains(&first) && of_two.generation > generation);
    assert_eq!((of_two.mail, of_three.mail), (vec![mail(5, first)], vec![mail(0, first)]));
    assert_eq!((of_two.adopted.len(), of_three.adopted.len(), of_three.orphans), (2, 2, 0));
    let table = of_two.adopted.iter().find(|it| it.row.id == TableId(2)).unwrap();
    assert_eq!(table.row.clock.stopped_at, Some(Time::from_millis(7000)));
    let homes: Vec<_> = table.people.iter().map(|&(.., home)| home).collect();
    assert_eq!(homes, [None, Some(Home { node: second, epoch: 0 })]);
    assert!(call_roll(&mut two, of_two.generation).mail.is_empty());
    assert_eq!(claim_number(&mut two, 99, None), None);
    let late = Batch { changes: vec![player(1, "ann", first)], ..Batch::default() };
    assert!(matches!(dead.commit(&late, 0), Err(Error::Fenced)));
}

pub fn an_outage_fences_nobody(database: impl Shared) {
    let [(mut one, _), (mut two, _)] = join(&database);
    database.let_pass(LEASE * 9);
    for _ in 0..2 {
        assert_eq!(call_roll(&mut one, 0).nodes.len(), 2);
    }
    assert_eq!(call_roll(&mut two, 0).nodes.len(), 2);
}

pub fn a_later_version_of_a_table_is_left_alone(database: impl Shared) {
    let [(mut newer, _), (mut older, _)] = join(&database);
    open_table(&mut newer, 1, 1);
    open_table(&mut newer, 2, 2);
    newer.close().unwrap();
    let roll_call = call_roll(&mut older, 0);
    assert_eq!((roll_call.adopted.len(), roll_call.orphans), (1, 1));
    assert_eq!(
        claim_number(&mut older, 2, None),
        Some(TableLocation { table: TableId(2), node: None })
    );
}

pub fn a_node_that_hears_less_than_another_is_fenced(database: impl Shared) {
    let mut nodes = join::<_, 2>(&database);
    let mut alive_after = |hearings: [Hearing; 2]| {
        let mut alive = 0;
        for ((store, _), hearing) in nodes.iter_mut().zip(hearings) {
            let roll_call = Some(RollCallRequest { hearing, ..Default::default() });
            alive = store
                .commit(&Batch { roll_call, ..Batch::default() }, 0)
                .unwrap()
                .roll_call
                .unwrap()
                .nodes
                .len();
        }
        database.let_pass(LEASE * 6 / 10);
        alive
    };
    assert_eq!([(); 4].map(|()| alive_after([Hearing::NoBus; 2])), [2; 4]);
    assert_eq!([(); 3].map(|()| alive_after([Hearing::NoBus, Hearing::NoPeer])), [2, 2, 1]);
}

pub fn a_tournament_and_its_tables_are_adopted_together(database: impl Shared) {
    let [(mut dying, _), (mut two, _), (mut three, _)] = join(&database);
    let batch = Batch { tournaments_to_number: 2, ..Batch::default() };
    let numbers = dying.commit(&batch, 0).unwrap().tournament_numbers;
    assert!(!numbers.contains(&two.commit(&batch, 0).unwrap().tournament_numbers[0]));
    for (at, &number) in (0..).zip(&numbers) {
        let (id, clock) = (TableId::of_tournament(number), TableClock::default());
        commit(
            &mut dying,
            0,
            vec![Change::Table(TableRow {
                id,
                number: None,
                version: 1,
                state: "{}".into(),
                clock,
            })],
        );
        (1..=3).for_each(|serial| open_table(&mut dying, id.0 + 3 * at + serial, 1));
    }
    dying.close().unwrap();
    for store in [&mut two, &mut three] {
        let adopted: Vec<_> =
            call_roll(store, 0).adopted.iter().map(|it| it.row.id.tournament()).collect();
        assert_eq!(adopted, [adopted[0]; 4]);
    }
}
