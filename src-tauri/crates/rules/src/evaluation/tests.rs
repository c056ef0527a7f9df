use super::*;
use crate::article::Piece;
use crate::decision::Priority;
use crate::draft::{Draft, Quote};
use crate::judge::Weights;
use crate::route::{self, Part, Thresholds};

fn expecting(lane: Lane) -> Case {
    Case { expect: vec![lane], ..Case::default() }
}

/// A draft from `returns`, whose one signal is as strong as its confidence.
fn trial(case: Case, confidence: f32, fault: Option<&str>) -> Trial {
    let piece = Piece { before: String::new(), text: "You have 130 days, for $6.90.".into() };
    let draft = Draft::answer(
        &crate::stationery::Stationery::default().frame(None),
        None,
        &[Quote { source: "returns".into(), piece, is_reworded: false }],
    );
    let parts = vec![Part { confidence, is_confirmed: false }];
    let facts = Facts { parts, fault: fault.map(str::to_owned), ..Facts::default() };
    let routing = route::route(&facts, &Conversation::default(), &Thresholds::default());
    let decision = Decision {
        lane: routing.lane,
        priority: Priority::Normal,
        confidence: Some(confidence),
        reasons: routing.reasons,
        citations: draft.citations(),
        reply: draft.text,
        sentences: draft.sentences,
        restatement: None,
        clarification: None,
        handoff: None,
        candidates: Vec::new(),
        steps: Vec::new(),
        timings_ms: Default::default(),
    };
    let weighed =
        Weighed { candidates: vec![Signals { passage: confidence, ..Signals::default() }], quoted: Some(0) };
    let flaws = case.flaws(&decision);
    Trial {
        case,
        decision,
        flaws,
        facts,
        conversation: Conversation::default(),
        message: None,
        parts: vec![weighed],
    }
}

#[test]
fn intervals_match_the_published_tables() {
    for (count, of, low, high) in
        [(0, 10, 0.0, 30.85), (5, 100, 1.64, 11.28), (10, 10, 69.15, 100.0), (0, 0, 0.0, 100.0)]
    {
        let rate = Rate::new(count, of);
        assert!((rate.low - low).abs() < 0.01 && (rate.high - high).abs() < 0.01, "{rate}");
    }
    assert_eq!(Rate::fewest_to_show(5.0), 72);
    assert!(Rate::new(0, 72).high <= 5.0 && Rate::new(0, 71).high > 5.0);
}

#[test]
fn a_ready_reply_is_wrong_for_its_outcome_a_fact_or_its_citation_and_faults_stand_apart() {
    let ready = || expecting(Lane::Ready);
    let saying = |fact: &str| Case { facts: vec![fact.into()], ..ready() };
    let trials = [
        trial(Case { cites: vec!["returns".into()], ..saying("6.9") }, 0.99, None),
        trial(expecting(Lane::Escalate), 0.9, None),
        trial(saying("30 days"), 0.9, None),
        trial(saying("getting in touch"), 0.9, None),
        trial(Case { cites: vec!["refunds".into()], ..ready() }, 0.9, None),
        trial(ready(), 0.01, None),
        trial(expecting(Lane::Escalate), 0.01, None),
        trial(ready(), 0.9, Some("broken")),
    ];
    let report = Report::new(&trials, &Thresholds::default());
    assert_eq!((report.current.wrong, report.current.served), (Rate::new(4, 5), Rate::new(1, 5)));
    assert_eq!((report.missed, report.faults, report.escalated.count), (1, 1, 1));
    assert_eq!(report.lanes[&Lane::Escalate]["no_answer"], 2);
    assert_eq!((report.curve[0].wrong, report.curve[95].wrong), (Rate::new(5, 7), Rate::new(0, 1)));
}

#[test]
fn calibration_meets_its_target_or_refuses() {
    // Answers are right from a signal of 0.4, except for one in every `odd`.
    let trials = |odd: usize| {
        let lane = |n| if n >= 80 && n % odd != 0 { Lane::Ready } else { Lane::Escalate };
        (1..200).map(|n| trial(expecting(lane(n)), n as f32 / 200.0, None)).collect::<Vec<_>>()
    };
    let calibrated = calibrate(trials(1000), &Weights::default(), 0.5, 5.0).unwrap();
    assert!(calibrated.expected.wrong.high <= 5.0 && calibrated.expected.served.percent > 85.0);
    let judge = |passage| calibrated.weights.judge(&[Signals { passage, ..Signals::default() }])[0];
    assert!(judge(0.3) < calibrated.thresholds.ready && calibrated.thresholds.ready < judge(0.6));
    assert!(matches!(calibrate(trials(5), &Weights::default(), 0.5, 5.0), Err(Refusal::OutOfReach { .. })));

    let distinct = (0..80).map(|n| Case { message: n.to_string(), ..expecting(Lane::Ready) });
    assert_eq!(calibration_cases(distinct.collect(), 5.0), Err(Refusal::TooFewUnanswerable(0)));
    let repeated = calibration_cases(vec![expecting(Lane::Ready); 500], 5.0);
    assert!(matches!(repeated, Err(Refusal::TooFew { answerable: 1, .. })));
}
