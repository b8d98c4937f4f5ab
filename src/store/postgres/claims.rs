//! Decides between nodes that want the same player, name or number.

use super::db::Db;
use super::moment::Moment;
use super::{players, tables};
use crate::engine::{Claim, Claims, Guess, Lookup, PlayerId, RateLimit, Time, Verdict, Verdicts};
use crate::limits;
use crate::store::contract::Error;
use crate::store::guesses;
use crate::text::untrusted::Name;

pub fn decide(db: &mut Db, own: i64, claims: &Claims, now: Moment) -> Result<Verdicts, Error> {
    lock_in_order(db, claims)?;
    let mut verdicts = Verdicts::default();
    for claim in &claims.players {
        verdicts.players.push(match *claim {
            Claim::Player(player) => claim_player(db, own, player, now)?,
            Claim::Name(player, ref name) => claim_name(db, own, player.0 as i64, name)?,
            Claim::Guess(guess) => count_guess(db, guess, now)?,
        });
    }
    for &claim in &claims.numbers {
        verdicts.numbers.push(tables::claim_number(db, own, claim)?);
    }
    verdicts.tables = tables::owners(db, &claims.tables)?;
    Ok(verdicts)
}

pub fn forget_paid_guesses(db: &mut Db, now: Moment) -> Result<(), Error> {
    let sql = "DELETE FROM guesses WHERE ctid = ANY (ARRAY(SELECT ctid FROM guesses WHERE paid_at <= $1 FOR UPDATE SKIP LOCKED))";
    db.execute(sql, &[&now.unix])
}

/// What is claimed may have no row to lock, so the locks are advisory, by a hash.
fn lock_in_order(db: &mut Db, claims: &Claims) -> Result<(), Error> {
    let (mut keys, mut players) = (Vec::new(), Vec::new());
    for claim in &claims.players {
        match claim {
            Claim::Player(player) => players.push(player.0 as i64),
            Claim::Name(player, name) => {
                players.push(player.0 as i64);
                keys.extend(name.keys().map(|key| key.as_str().to_owned()));
            }
            Claim::Guess(guess) => keys.push(format!("guess:{}", guess.account.0)),
        }
    }
    let numbers = claims.numbers.iter().filter(|claim| claim.table.is_some());
    keys.extend(numbers.map(|claim| format!("number:{}", claim.number)));
    if !keys.is_empty() {
        let sql = "SELECT pg_advisory_xact_lock(hash)
                   FROM (SELECT hashtextextended(key, 0) AS hash FROM unnest($1::text[]) AS key ORDER BY 1) AS hashes";
        db.execute(sql, &[&keys])?;
    }
    if !players.is_empty() {
        db.execute("SELECT FROM players WHERE id = ANY ($1) ORDER BY id FOR UPDATE", &[&players])?;
    }
    Ok(())
}

fn claim_player(db: &mut Db, own: i64, player: PlayerId, now: Moment) -> Result<Verdict, Error> {
    let sql = "INSERT INTO taken SELECT node, id, $2, epoch + 1 FROM players WHERE id = $1 AND node <> $2";
    db.execute(sql, &[&(player.0 as i64), &own])?;
    let sql = "UPDATE players SET node = $2, epoch = epoch + 1, expires_at = NULL, left_from = NULL
               WHERE id = $1 AND node IS DISTINCT FROM $2";
    db.execute(sql, &[&(player.0 as i64), &own])?;
    Ok(match players::find(db, &[Lookup::Id(player)], now)?.pop() {
        Some(row) => Verdict::Player(Box::new(row), tables::of_player(db, player.0 as i64)?),
        None => Verdict::Denied,
    })
}

fn claim_name(db: &mut Db, own: i64, player: i64, name: &Name) -> Result<Verdict, Error> {
    let is_own = "SELECT FROM players WHERE id = $1 AND node = $2";
    let holders = holders(db, player, name)?;
    if db.query(is_own, &[&player, &own])?.is_empty()
        || holders.iter().any(|&(_, is_absent)| !is_absent)
    {
        return Ok(Verdict::Denied);
    }
    for (guest, _) in holders {
        rename_guest(db, guest)?;
    }
    players::add_keys(db, [(player, name)].into_iter())?;
    Ok(Verdict::Granted)
}

/// Others who hold a key of the name, each with whether they are an absent guest.
fn holders(db: &mut Db, player: i64, name: &Name) -> Result<Vec<(i64, bool)>, Error> {
    let keys = name.keys().map(|key| Vec::from(key.as_str()));
    let sql = "SELECT id, expires_at IS NOT NULL AND NOT EXISTS (SELECT FROM memberships WHERE player = id)
               FROM players WHERE id = ANY (ARRAY(SELECT player FROM names WHERE key = ANY ($2))) AND id <> $1
               ORDER BY id FOR UPDATE";
    Ok(db.query(sql, &[&player, &&keys[..]])?.iter().map(|row| (row.get(0), row.get(1))).collect())
}

/// The new number is a multiple of `NODES + 1`, which no node gives to a guest.
fn rename_guest(db: &mut Db, guest: i64) -> Result<(), Error> {
    let name = loop {
        let sql = "SELECT (guests_named / $1 + nextval('guests_renamed')) * $1 FROM cluster";
        let name = Name::guest(db.one::<i64>(sql, &[&(limits::NODES as i64 + 1)])? as u64);
        if holders(db, guest, &name)?.is_empty() {
            break name;
        }
    };
    let sql = "WITH keys AS (DELETE FROM names WHERE player = $1)
               UPDATE players SET name = $2, guest_number = NULL, epoch = epoch + 1 WHERE id = $1";
    db.execute(sql, &[&guest, &name.as_str()])?;
    players::add_keys(db, [(guest, &name)].into_iter())
}

fn count_guess(db: &mut Db, guess: Guess, now: Moment) -> Result<Verdict, Error> {
    let (account, from) = (guess.account.0 as i64, guess.from.to_string());
    let sql =
        "SELECT coalesce((SELECT paid_at FROM guesses WHERE account = $1 AND address = $2), 0)";
    let mut debts = [RateLimit::default(); 2];
    for (debt, address) in debts.iter_mut().zip(["", &from]) {
        let paid_at = db.one::<i64>(sql, &[&account, &address])?;
        *debt = RateLimit::until(Time::from_millis(paid_at as u64));
    }
    let verdict = guesses::judge(guess, &mut debts, Time::from_millis(now.unix as u64));
    if guess.is_wrong {
        let [all, own] = debts.map(|debt| debt.paid_at().millis() as i64);
        let sql = "INSERT INTO guesses VALUES ($1, '', $2), ($1, $3, $4)
                   ON CONFLICT (account, address) DO UPDATE SET paid_at = excluded.paid_at";
        db.execute(sql, &[&account, &all, &from, &own])?;
    }
    Ok(verdict)
}
