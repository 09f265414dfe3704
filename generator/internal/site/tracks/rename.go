package tracks

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Renames returns the input of a piece for each entity that takes the place of one in some pair of releases.
func (m *Maker) Renames(old *history.Timeline, excerpt *history.Excerpt) (inputs []*Input) {
	for _, cur := range m.renamedTo(old) {
		in := m.Of(cur, cur.Excerpt())
		in.former = new(newSource(old, excerpt))
		m.addOthers(in, old)
		inputs = append(inputs, in)
	}
	return inputs
}

// renamedTo returns the entities that take the place of one in some pair of releases, sorted by token. As in
// apidiff.Renames, where several claim it in one pair, the first has it.
func (m *Maker) renamedTo(old *history.Timeline) []*history.Timeline {
	heirs := m.byKey[aliasKey(old.Token)]
	if len(heirs) == 0 {
		return nil
	}
	was := headingsOf(old)
	turns := slices.Clone(was.starts)
	are := make([]states, len(heirs))
	for i, heir := range heirs {
		are[i] = headingsOf(m.history.Timeline(heir.token))
		turns = append(turns, are[i].starts...)
	}
	// Releases in which each heir stands to the old entity in the same way count as one, and there are few such ways.
	ways := map[string]bool{}
	for _, release := range sortedSet(turns) {
		way := make([]byte, len(heirs))
		for i, is := range are {
			state, _ := renameState(was, is, release)
			way[i] = byte(state)
		}
		ways[string(way)] = true
	}
	first := map[int]bool{}
	for from := range ways {
		for to := range ways {
			for i := range heirs {
				if from[i] == onlyOld && to[i] == onlyNew {
					first[i] = true
					break
				}
			}
		}
	}
	var renamed []*history.Timeline
	for _, i := range slices.Sorted(maps.Keys(first)) {
		renamed = append(renamed, m.history.Timeline(heirs[i].token))
	}
	return renamed
}

// headingsOf returns the states of a timeline that has not been read.
func headingsOf(t *history.Timeline) states {
	s := states{heading: t.Entity()}
	for _, run := range t.Runs {
		s.starts = append(s.starts, run.Index)
		s.subjects = append(s.subjects, apidiff.Subject{Package: run.Headings, Entity: run.Headings.Entities[t.Token]})
	}
	return s
}

// The states of a rename's own track.
const (
	neither = iota
	onlyOld
	onlyNew
)

// renameState returns which of two entities a release has without the other, and that one.
func renameState(old, cur states, release int) (int, apidiff.Subject) {
	was, is := old.at(release), cur.at(release)
	switch {
	case was.Entity != nil && is.Entity == nil && !is.Package.MayHide(cur.heading):
		return onlyOld, was
	case is.Entity != nil && was.Entity == nil && !was.Package.MayHide(old.heading) && slices.Contains(is.Entity.Aliases, old.heading.Token):
		return onlyNew, is
	}
	return neither, apidiff.Subject{Package: was.Package}
}

// renamePiece returns the piece that follows two entities as one: in each release, whichever is there without the other.
func (in *Input) renamePiece(old, cur states) *Piece {
	d := in.newDraft()
	d.From = old.heading.Token
	var samples [3]apidiff.Subject
	for _, release := range sortedSet(slices.Concat(old.starts, cur.starts)) {
		state, subject := renameState(old, cur, release)
		if state == neither && release > 0 && d.Own.States.at(release) == neither {
			continue
		}
		samples[state] = subject
		d.addRun(release, subject)
		d.Own.States = d.Own.States.extend(release, state)
	}
	d.judge(&d.Own, len(samples), func(from, to int) []Verdict {
		if from != onlyOld || to != onlyNew {
			return nil
		}
		return []Verdict{newVerdict(apidiff.Entity(samples[from], samples[to])[0])}
	})
	d.addTypes(slices.Concat(apidiff.Walk(d.runs, api.Input), apidiff.Walk(d.runs, api.Output)))
	return d.piece()
}
