package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/upstream"
	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// readNotes brings the notes of the archived releases up to date. A repository that fails is only a warning, since the
// site is sound without notes; its error is for a cancelled build or a store that cannot be used.
func (j *Job) readNotes(ctx context.Context) error {
	releases := j.archivedReleases()
	work := j.planNotes(releases)
	if len(releases) == 0 || !j.worthAsking(work) {
		return nil
	}
	reader, latest := j.repositories(), j.Records.Entries[releases[len(releases)-1].String()]
	reader.Package, reader.Terraform = latest.Name, latest.Ecosystem == ecosystem.Terraform
	tags, spans, err := j.askRepositories(ctx, reader, work)
	if reader.DropDamagedClones(ctx) {
		tags, spans, err = j.askRepositories(ctx, reader, work)
	}
	if _, damaged := errors.AsType[*store.Damage](err); damaged || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if err != nil {
		j.warnUnread(err)
		return nil
	}
	unread := reader.UpstreamError()
	j.suggestUpstream(releases, tags)
	j.warnOfGaps(tags, spans)
	if err := j.keepNotes(tags, spans, unread == nil); err != nil {
		return err
	}
	if unread != nil {
		j.warnUnread(unread)
	} else {
		j.markTried(j.planNotes(releases))
	}
	return nil
}

// repositories returns the job's one reader of them, which opens none until it is asked something.
func (j *Job) repositories() *upstream.Reader {
	if j.upstream == nil {
		j.upstream = &upstream.Reader{
			Repo: upstream.Location(j.Provider.Repo), Upstream: upstream.Location(j.Provider.Upstream), Origin: j.origin(),
			CacheDir: j.Store.CachePath("git"), Warn: func(message string) { j.warn("%s", message) },
		}
	}
	return j.upstream
}

// suggestUpstream names the upstream repository, in the build that first learns of it.
func (j *Job) suggestUpstream(releases []version.Dated, tags []*record.Tag) {
	known := slices.ContainsFunc(releases, func(r version.Dated) bool {
		stored := j.Records.Tag(r.String())
		return stored != nil && stored.UpstreamURL != ""
	})
	for _, tag := range slices.Backward(tags) {
		if !known && tag.UpstreamURL != "" && !j.upstream.Terraform && j.Provider.Upstream == (config.Repository{}) {
			j.note("it bridges a Terraform provider, whose changelog has most of its fixes; to quote that, add `upstream: %s.git`", tag.UpstreamURL)
			return
		}
	}
}

func (j *Job) warnUnread(err error) {
	j.warn("%v (the notes in the store are kept, and the next build tries again)", err)
}

func (j *Job) askRepositories(ctx context.Context, reader *upstream.Reader, work notesWork) ([]*record.Tag, []*record.Span, error) {
	byVersion := map[string]*record.Tag{}
	var tags []*record.Tag
	for _, v := range work.tags {
		tag := &record.Tag{Version: v}
		if stored := j.Records.Tag(v); stored != nil {
			var err error
			if tag, err = stored.Load(); err != nil {
				return nil, nil, err
			}
		}
		tags, byVersion[v] = append(tags, tag), tag
	}
	if err := reader.CompleteTags(ctx, tags); err != nil {
		return nil, nil, err
	}
	var steps []upstream.Step
	for _, pair := range work.spans {
		for _, v := range pair {
			if byVersion[v] == nil {
				byVersion[v] = &j.Records.Tag(v).Tag
			}
		}
		steps = append(steps, upstream.Step{Base: byVersion[pair[0]], Release: byVersion[pair[1]]})
	}
	spans, err := reader.Spans(ctx, steps)
	return tags, spans, err
}

// keepNotes stores what was read. It never puts less in the place of more for want of something, unless the stored notes
// are another repository's. Tags go last, because they tell that.
func (j *Job) keepNotes(tags []*record.Tag, spans []*record.Span, answered bool) error {
	foreign := map[string]bool{}
	for _, tag := range tags {
		stored := j.Records.Tag(tag.Version)
		foreign[tag.Version] = stored != nil && stored.Commit != "" && stored.Commit != tag.Commit
	}
	for _, span := range spans {
		stored := j.Records.Span(span.From, span.To)
		if stored == nil || answered && (foreign[span.From] || foreign[span.To] || !isPoorer(span, stored)) {
			if err := j.Records.PutSpan(span); err != nil {
				return err
			}
		}
	}
	for _, tag := range tags {
		if stored := j.Records.Tag(tag.Version); stored == nil || stored.Commit == "" || answered {
			if err := j.Records.PutTag(tag); err != nil {
				return err
			}
		}
	}
	return nil
}

// isPoorer reports whether a span has fewer notes than the stored one, and a new gap that may be why.
func isPoorer(span *record.Span, stored *store.SpanEntry) bool {
	return len(span.Quotes) < stored.Count &&
		slices.ContainsFunc(span.Gaps, func(g record.NoteGap) bool { return !slices.Contains(stored.Gaps, g) })
}

// warnOfGaps gives one warning for each cause, of the gaps that the store does not know of yet.
func (j *Job) warnOfGaps(tags []*record.Tag, spans []*record.Span) {
	const mostNamed = 5
	var gaps, known []record.NoteGap
	for _, tag := range tags {
		gaps = append(gaps, tag.Gaps...)
		if stored := j.Records.Tag(tag.Version); stored != nil {
			known = append(known, stored.Gaps...)
		}
	}
	for _, span := range spans {
		gaps = append(gaps, span.Gaps...)
		if stored := j.Records.Span(span.From, span.To); stored != nil {
			known = append(known, stored.Gaps...)
		}
	}
	versions := map[string][]string{}
	for _, g := range gaps {
		if upstream.WorthAWarning(g) && !slices.Contains(known, g) && !slices.Contains(versions[g.Reason], g.Version) {
			versions[g.Reason] = append(versions[g.Reason], g.Version)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(versions)) {
		all := versions[reason]
		named := strings.Join(all[:min(len(all), mostNamed)], ", ")
		if len(all) > mostNamed {
			named += fmt.Sprintf(" and %d more", len(all)-mostNamed)
		}
		j.warn("notes are incomplete for %s: %s", named, reason)
	}
}
