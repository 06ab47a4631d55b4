"""Running a summarizer over a corpus: training, parallel work, time-outs and resuming."""
