//! Who plays which character.

/// By seat. Everyone who chose keeps their choice. Each of the others gets their entry in
/// `otherwise`, or if that is taken, the next in `cast` that is not.
pub fn assign(chosen: &[Option<usize>], otherwise: &[usize], cast: &[usize]) -> Vec<usize> {
    let choice = |seat: usize| chosen.get(seat).copied().flatten().filter(|it| cast.contains(it));
    let mut taken: Vec<usize> = (0..otherwise.len()).filter_map(choice).collect();
    let for_seat = |(seat, &first): (usize, &usize)| {
        choice(seat).unwrap_or_else(|| {
            let mut from_first = cast.iter().chain(cast).copied().skip_while(|&it| it != first);
            let free = from_first.find(|it| !taken.contains(it)).unwrap_or(first);
            taken.push(free);
            free
        })
    };
    otherwise.iter().enumerate().map(for_seat).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_is_kept_and_the_rest_differ() {
        let cast = [0, 1, 2, 3];
        assert_eq!(assign(&[], &[3, 3], &cast), [3, 0]);
        assert_eq!(assign(&[None, Some(0)], &[0, 1, 2], &cast), [1, 0, 2]);
        assert_eq!(assign(&[Some(2), Some(2)], &[0, 1], &cast), [2, 2]);
        assert_eq!(assign(&[Some(1), Some(2)], &[2, 0], &[2, 0]), [0, 2]);
    }
}
