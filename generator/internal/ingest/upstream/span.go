package upstream

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Step is a release and its base, after CompleteTags.
type Step struct{ Base, Release *record.Tag }

// gaps returns those gaps of the two tags that cost the step some notes.
func (s Step) gaps() []record.NoteGap {
	return slices.DeleteFunc(slices.Concat(s.Release.Gaps, s.Base.Gaps), func(g record.NoteGap) bool {
		return g.Part != record.TagPart && g.Part != record.PinPart
	})
}

// Spans returns the notes of each step.
func (r *Reader) Spans(ctx context.Context, steps []Step) ([]*record.Span, error) {
	own := r.ownRepository(ctx)
	commits := map[*record.Tag]string{}
	var tips []string
	for _, step := range steps {
		for _, t := range []*record.Tag{step.Base, step.Release} {
			if t.Commit != "" && commits[t] == "" {
				commits[t] = r.commitOf(t)
				tips = append(tips, commits[t])
			}
		}
	}
	var log commitLog
	if tips = slices.DeleteFunc(tips, func(id string) bool { return id == "" }); len(tips) > 0 {
		log = readLog(own, tips)
	}
	spans := make([]*record.Span, len(steps))
	for i, step := range steps {
		spans[i] = &record.Span{From: step.Base.Version, To: step.Release.Version, Reader: Version, Origin: r.Origin}
		r.addUpstreamNotes(ctx, spans[i], step)
		r.addOwnNotes(spans[i], step, log, commits[step.Base], commits[step.Release])
		setVersion(spans[i].Gaps, spans[i].To)
		spans[i].Gaps = append(spans[i].Gaps, step.gaps()...)
	}
	return spans, r.ownError()
}

func add(span *record.Span, source record.NoteSource, quotes []record.Quote) {
	for _, q := range quotes {
		q.Source, q.Version = source, cmp.Or(q.Version, span.To)
		span.Quotes = append(span.Quotes, q)
	}
}

// newRange reports false where there are no notes to find, because the versions are the same or go backwards.
func newRange(from, to string) (versionRange, bool) {
	start, startErr := version.Parse(from)
	end, endErr := version.Parse(to)
	return versionRange{from: start, to: end}, startErr == nil && endErr == nil && start.Compare(end) < 0
}

func (r *Reader) addUpstreamNotes(ctx context.Context, span *record.Span, step Step) {
	if step.Base.Pin == "" || step.Release.Pin == "" {
		return // the tags say why
	}
	span.Upstream = &record.UpstreamRange{From: step.Base.Pin, To: step.Release.Pin}
	versions, forwards := newRange(step.Base.Pin, step.Release.Pin)
	if !forwards {
		return
	}
	if r.Upstream == (Location{}) {
		span.Gaps = append(span.Gaps, gap(record.ChangelogPart, NoUpstream))
		return
	}
	versions.repo, versions.names = r.upstreamRepository(ctx), nameFinder{prefix: step.Release.Prefix}
	end, _ := versions.repo.tagOf(versions.to)
	versions.toCommit = end.commit
	notes := versions.changelog()
	versions.accountForTags(&notes, end)
	guides, guideGaps := versions.guides()
	if versions.repo.err != nil {
		span.Gaps = append(span.Gaps, gap(record.ChangelogPart, UnreadUpstream))
		return
	}
	if !notes.reached && len(notes.gaps) == 0 {
		notes.gaps = append(notes.gaps, versions.noEntries(versions.to))
	}
	span.LeftOut.Add(notes.leftOut)
	span.Provisional = notes.awaited
	span.Gaps = slices.Concat(span.Gaps, notes.gaps, guideGaps)
	add(span, record.FromUpstream, slices.Concat(notes.quotes, guides))
}

// addOwnNotes adds the provider's changelog and guide, or else the subjects of the commits between the two given.
func (r *Reader) addOwnNotes(span *record.Span, step Step, log commitLog, baseCommit, commit string) {
	versions, forwards := newRange(span.From, span.To)
	if !forwards || step.Release.Commit == "" {
		return
	}
	versions.repo, versions.toCommit = r.own, commit
	versions.names = nameFinder{prefix: step.Release.Prefix, pulumi: !r.Terraform, terraform: r.Terraform}
	notes := versions.changelog()
	if end := r.currentTag(step.Release); r.Terraform && len(notes.told) > 0 {
		versions.accountForTags(&notes, end)
	}
	guides, guideGaps := versions.guides()
	span.Gaps = slices.Concat(span.Gaps, notes.gaps, guideGaps)
	span.LeftOut.Add(notes.leftOut)
	span.Provisional = span.Provisional || notes.awaited
	add(span, record.FromProvider, slices.Concat(notes.quotes, guides))
	if notes.reached || len(guides) > 0 || step.Base.Commit == "" {
		return
	}
	// A changelog may skip a patch. Only what came after its last chapter is then told by commits.
	if len(notes.quotes) > 0 {
		if told, found := r.own.tagOf(notes.highest); found && log.byID[told.commit] != nil {
			baseCommit = told.commit
		}
	}
	commits, known := log.between(baseCommit, commit)
	if !known {
		span.Gaps = append(span.Gaps, gap(record.ChangelogPart, "the clone lacks the commits between the two tags"))
		return
	}
	quotes, bumps := commitQuotes(commits, versions.names)
	span.LeftOut.Bumps = bumps
	add(span, record.FromProvider, quotes)
}
