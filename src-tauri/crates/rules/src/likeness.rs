//! Which of many texts are alike, by their vectors: groups of unanswered questions, and entries said twice.

use nalgebra::DMatrix;

/// From this cosine on, two questions are about the same thing.
const SAME_SUBJECT: f32 = 0.55;
/// From this one, they ask the same.
const SAME_QUESTION: f32 = 0.75;
/// From this one, two entries say nearly the same.
const NEAR_DUPLICATE: f32 = 0.9;
/// How many vectors are compared with all the others at a time.
const BATCH: usize = 512;

/// One column of length one for each vector.
fn columns(vectors: &[&[f32]]) -> DMatrix<f32> {
    let mut all = DMatrix::from_fn(vectors.first().map_or(0, |it| it.len()), vectors.len(), |row, column| {
        vectors[column][row]
    });
    for mut column in all.column_iter_mut() {
        column.try_normalize_mut(0.0);
    }
    all
}

/// The positions of the vectors in groups, the largest first. Each starts with its most typical member.
pub fn groups(vectors: &[&[f32]]) -> Vec<Vec<usize>> {
    let all = columns(vectors);
    // Groups merge, the nearest first, while their members are alike on average.
    let mut between = all.transpose() * &all;
    let cosines = between.clone();
    let mut groups: Vec<Vec<usize>> = (0..vectors.len()).map(|n| vec![n]).collect();
    let (mut open, mut chain): (Vec<usize>, Vec<usize>) = ((0..vectors.len()).collect(), Vec::new());
    while let Some(&last) = chain.last().or(open.first()) {
        let before = chain.len().checked_sub(2).map(|n| chain[n]);
        let others = open.iter().copied().filter(|&n| n != last).chain(before);
        let nearest = others.max_by(|&a, &b| between[(a, last)].total_cmp(&between[(b, last)]));
        match nearest.filter(|&n| between[(n, last)] >= SAME_SUBJECT) {
            Some(other) if Some(other) == before => {
                let (ours, theirs) = (groups[last].len() as f32, groups[other].len() as f32);
                for &n in &open {
                    let mean = (ours * between[(n, last)] + theirs * between[(n, other)]) / (ours + theirs);
                    (between[(n, other)], between[(other, n)]) = (mean, mean);
                }
                let members = std::mem::take(&mut groups[last]);
                groups[other].extend(members);
                open.retain(|&n| n != last);
                chain.truncate(chain.len() - 2);
            }
            Some(other) if chain.is_empty() => chain.extend([last, other]),
            Some(other) => chain.push(other),
            None => {
                open.retain(|&n| n != last);
                chain.clear();
            }
        }
    }
    groups.retain(|group| !group.is_empty());
    for group in &mut groups {
        let members = group.clone();
        group.sort_by_cached_key(|&n| {
            (-1e4 * members.iter().map(|&other| cosines[(other, n)]).sum::<f32>()) as i64
        });
    }
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group.iter().copied().min()));
    groups
}

/// For each question, the position of the last of the `titles` that asks the same.
pub fn asked_again(questions: &[&[f32]], titles: &[&[f32]]) -> Vec<Option<usize>> {
    let (rows, mut found) = (columns(questions).transpose(), vec![None; questions.len()]);
    for (start, batch) in (0..).step_by(BATCH).zip(titles.chunks(BATCH)).filter(|_| !questions.is_empty()) {
        for (found, cosines) in found.iter_mut().zip((&rows * columns(batch)).row_iter()) {
            *found = (0..batch.len()).rfind(|&n| cosines[n] >= SAME_QUESTION).map(|n| start + n).or(*found);
        }
    }
    found
}

/// Each vector that has a near-duplicate before it: the two positions and their cosine, the nearest first.
pub fn near_duplicates(vectors: &[&[f32]]) -> Vec<(usize, usize, f32)> {
    let all = columns(vectors);
    let (rows, mut pairs) = (all.transpose(), Vec::new());
    for start in (0..vectors.len()).step_by(BATCH) {
        let end = vectors.len().min(start + BATCH);
        let cosines = rows.rows(0, end) * all.columns(start, end - start);
        for n in start.max(1)..end {
            let (earlier, cosine) = cosines.column(n - start).rows(0, n).argmax();
            pairs.extend((cosine >= NEAR_DUPLICATE).then_some((earlier, n, cosine)));
        }
    }
    pairs.sort_by(|a, b| b.2.total_cmp(&a.2));
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn alike_vectors_are_grouped_and_paired() {
        let vectors: [&[f32]; 5] =
            [&[0.0, 0.0, 1.0], &[1.0, 0.7, 0.0], &[1.0, -0.5, 0.0], &[1.0, 0.0, 0.0], &[0.0, 0.1, 2.0]];
        assert_eq!(groups(&vectors), [vec![3, 2, 1], vec![0, 4]]);
        assert_eq!(near_duplicates(&vectors).iter().map(|it| (it.0, it.1)).collect::<Vec<_>>(), [(0, 4)]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn every_vector_is_in_one_group(vectors in prop::collection::vec(prop::array::uniform3((-2i8..3).prop_map(f32::from)), 0..30)) {
            let mut all = groups(&vectors.iter().map(|it| &it[..]).collect::<Vec<_>>()).concat();
            all.sort_unstable();
            prop_assert_eq!(all, Vec::from_iter(0..vectors.len()));
        }
    }
}
