//! Argon2, which is too slow for the loop.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};

use crate::engine::{JobResult, PasswordHash, PasswordJob};

pub fn work(argon2: &Argon2, PasswordJob { purpose, check, hash: new }: PasswordJob) -> JobResult {
    let matches = |(guess, hash): &(String, PasswordHash)| {
        let parsed = phc::PasswordHash::new(&hash.0);
        parsed.is_ok_and(|hash| argon2.verify_password(guess.as_bytes(), &hash).is_ok())
    };
    let may_go_on = check.as_ref().is_none_or(matches);
    JobResult::Passwords {
        purpose,
        matched: check.filter(|_| may_go_on).map(|(_, hash)| hash),
        hashed: new.filter(|_| may_go_on).and_then(|new| hash(argon2, &new)),
    }
}

pub fn hash(argon2: &Argon2, password: &str) -> Option<PasswordHash> {
    Some(PasswordHash(argon2.hash_password(password.as_bytes()).ok()?.to_string()))
}
