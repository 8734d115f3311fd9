//! Catching a slip in the answer to a plain sum.

use crate::engine::game::question::Question;

/// The result of a question such as `6 x 7 =`, if its answers are whole numbers and none of them is that.
pub fn missed_result(question: &Question) -> Option<i64> {
    let text = question.text.trim_start_matches("What is").trim_end_matches(['=', '?', ' ']);
    // With no spaces, `3/4` may be a fraction, `1914-1918` a span of years, and `0x10` a code.
    let [left, sign, right] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (left, right) = (left.parse::<i64>().ok()?, right.parse::<i64>().ok()?);
    let result = match sign {
        "+" => left.checked_add(right)?,
        "-" | "−" => left.checked_sub(right)?,
        "x" | "×" | "*" => left.checked_mul(right)?,
        "/" | "÷" if left.checked_rem(right)? == 0 => left / right,
        _ => return None,
    };
    let is_other = |answer: &String| answer.parse::<i64>().is_ok_and(|answer| answer != result);
    question.answers.iter().all(is_other).then_some(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_sum_with_another_number_is_a_slip() {
        let missed = |text: &str, answer: &str| {
            missed_result(&Question { text: text.into(), answers: vec![answer.into()], ..Question::default() })
        };
        assert_eq!(missed("6 x 7", "43"), Some(42));
        assert_eq!(missed("What is 12 ÷ 4?", "4"), Some(3));
        for (text, answer) in [("6 x 7 =", "42"), ("6 x 7", "XLII"), ("7 / 2", "3"), ("1 / 0", "0"), ("1914-1918", "4")]
        {
            assert_eq!(missed(text, answer), None, "{text}");
        }
    }
}
