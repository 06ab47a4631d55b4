from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import emit, export, say
from tacbench.cli.parameters import RUN, SYSTEM, CorpusOrDemo, FormatOption, PerTopic
from tacbench.cli.reading_options import Judging, Reading
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.system_options import SAVED_RUNS, Running, file_name
from tacbench.cli.table_options import Captioning, FaultsOption, RowsOption, SourcesOption
from tacbench.errors import InputError, refuse_shared_names, require_run
from tacbench.reports.formats import Format, Layout

_NEEDING_REFERENCES = ("hmm", "oracle")


def leaderboard(
    corpus_path: CorpusOrDemo = None,
    systems: Annotated[list[str] | None, SYSTEM] = None,
    run_paths: Annotated[list[Path] | None, RUN] = None,
    baseline: Annotated[str | None, Option(metavar="RUN", help="Mark significant differences from it.")] = None,
    humans: Annotated[
        bool | None,
        Option(
            help="Add the references' own row, and jackknife. Default: when all built-in systems run on your corpus."
        ),
    ] = None,
    format: FormatOption = Format.TABLE,
    layout: Annotated[
        Layout, Option(help="Every run, or a few beside their peers as in those papers.")
    ] = Layout.RANKING,
    focus: Annotated[
        list[str] | None, Option(metavar="RUN", help="A run to set beside its peers, as each -s is. Repeatable.")
    ] = None,
    rows: RowsOption = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a web page."), Output(".html")] = None,
    text: Annotated[bool, Option(help="Whether the page holds summaries, references, titles and evidence.")] = True,
    sources: SourcesOption = False,
    faults: FaultsOption = None,
    per_topic: PerTopic = None,
    save_runs: Annotated[Path | None, Option(metavar="FOLDER", help="Keep each system's run file."), SAVED_RUNS] = None,
    *,
    judging: Judging,
    reading: Reading,
    scoring: Scoring,
    captioning: Captioning,
    running: Running,
) -> None:
    """Rank systems and stored runs, overall and by category.

    A CORPUS with a `run` column brings its own runs, and its columns of numbers as ratings.
    With no runs or ratings from anywhere, every built-in system runs.
    """
    from tacbench.corpus.run_files import save_run
    from tacbench.corpus.run_joining import join_run
    from tacbench.faults.requirements import find_requirements
    from tacbench.judgements.mean_ratings import join_ratings
    from tacbench.reports.html.packed_documents import require_documents
    from tacbench.reports.layouts.leaderboard import Arrangement, leaderboard_report
    from tacbench.results.compliance import with_requirements
    from tacbench.results.evaluation import HUMANS
    from tacbench.results.inspection import inspect_runs, is_about_faults
    from tacbench.results.scoring import evaluate
    from tacbench.results.summaries import require_humans
    from tacbench.runner.system import BUILT_IN, run_names

    # Everything that can be refused is, before any system spends time or money.
    captioning.check(format)
    _refuse_idle_options(layout, focus, html, sources)
    requirements = find_requirements(Path.cwd())
    study = reading.study(corpus_path, run_paths, judging.ratings, scoring.columns)
    scorer = scoring.scorer(study.ratings)
    corpus, judged = study.corpus, judging.of(study, scorer)
    if sources:
        require_documents(corpus)
    stored = [join_run(run, corpus) for run in study.runs]
    runs_all = not (systems or stored or judged)
    built_in = [name for name in BUILT_IN if corpus.has_references or name not in _NEEDING_REFERENCES]
    specs = built_in if runs_all else systems or []
    if runs_all and corpus.rows.has_lone_summary and corpus.has_references:
        say(f"{corpus_path}: its summaries are read as references; if a system wrote them, use `tacbench score`.")
    if humans is None:
        # Only the demo has a note, and its references are not humans' work.
        humans = runs_all and not corpus.note and all(len(entry.references) > 1 for entry in corpus.entries.values())
    # A system may be named by its spec, whose secrets its run's name masks.
    renamed = run_names(specs)
    system_names = [renamed[spec] for spec in specs]
    baseline, focus = renamed.get(baseline or "", baseline), [renamed.get(name, name) for name in focus or ()]
    names = [*system_names, *(run.name for run in stored), *[HUMANS] * humans]
    refuse_shared_names(names)
    if specs:
        rated = [rating.run for rating in join_ratings(judged.ratings, corpus, stored)]
        for name in filter(None, [baseline, *focus]):
            require_run(name, [*names, *rated])
        Arrangement.of(layout, focus, rows or (), [*names, *rated])
        scorer = scorer.for_corpus(corpus)
        if humans:
            require_humans(corpus)

    with running.runs(specs, corpus, reading) as runs:
        for run in runs if save_runs else ():
            save_run(run, Path(save_runs or "", file_name(run.name)))
        results = with_requirements(evaluate(corpus, [*runs, *stored], scorer, judged, humans=humans), requirements)
        beside_peers = [] if layout is Layout.RANKING else [*system_names, *focus]
        faults = bool(html) or is_about_faults(results) if faults is None else faults
        is_tabled = faults and format.shows_faults and layout is Layout.RANKING
        inspection = inspect_runs(results, form=faults, content=faults and bool(html)) if is_tabled or html else None
        report = leaderboard_report(
            results, baseline, layout, beside_peers, rows or (), inspection if is_tabled else None
        )
        emit(captioning.on(report), format)
        export(results, per_topic)
        if html and inspection:
            from tacbench.outputs import write_text
            from tacbench.reports.html.page import render_page

            page = render_page(
                results,
                inspection,
                baseline=baseline,
                text=text,
                sources=sources,
                layout=layout,
                focus=beside_peers,
                rows=rows or (),
            )
            write_text(html, page)
            say(f"Wrote {html}, which holds the whole documents." if sources and text else f"Wrote {html}.")


def _refuse_idle_options(layout: Layout, focus: list[str] | None, html: Path | None, sources: bool) -> None:
    if focus and layout is Layout.RANKING:
        raise InputError("--focus needs --layout hits or --layout whusum")
    if sources and not html:
        raise InputError("--sources needs --html FILE, the page to put them on")
