//! Argon2, which is too slow for the loop.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};

use crate::engine::{JobResult, PasswordHash, PasswordWork};

pub fn work(argon2: &Argon2, work: PasswordWork) -> JobResult {
    if let Some((guess, hash)) = &work.check {
        let parsed = phc::PasswordHash::new(&hash.0);
        if !parsed.is_ok_and(|hash| argon2.verify_password(guess.as_bytes(), &hash).is_ok()) {
            return JobResult::WrongPassword;
        }
    }
    JobResult::Passwords(work.hash.and_then(|new| hash(argon2, &new)))
}

pub fn hash(argon2: &Argon2, password: &str) -> Option<PasswordHash> {
    Some(PasswordHash(argon2.hash_password(password.as_bytes()).ok()?.to_string()))
}
