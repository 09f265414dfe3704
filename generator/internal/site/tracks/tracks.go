// Package tracks makes the data with which a browser compares any two releases, without a second differ.
//
// Adding up releases is not the net change: a property can go and come back. So each property that ever changes
// ships as a track: its runs of states by release, and apidiff's verdict on each pair of its few states. The page
// looks up two states and a verdict. The tracks hang on the types that lead to them, so that the page can name a
// change's other paths and follow a stack's values to it. Each entity gives a Piece, and WriteShards spreads the pieces over
// scripts, of which the page loads those that it needs. assets/src/compare/data.ts is generated from these types.
package tracks

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/derive/history"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
)

// Piece is one Subject, ready for WriteShards.
type Piece struct {
	Entity
	From  string
	Moves []int // the releases in which it may differ from the next lower
	Data  json.RawMessage
}

func (in *Input) entityPiece(t *history.LoadedTimeline) *Piece {
	d := in.newDraft()
	for i, subject := range t.Subjects {
		d.addRun(in.own.starts[i], subject)
	}
	d.Own = d.ownTrack()
	if len(t.Subjects) > 1 {
		d.addTypes(t.Tree.Nodes)
	}
	return d.piece()
}

// draft is a Subject in the making.
type draft struct {
	*Input
	*Subject
	starts []int             // the first release of each run; a node has one state for each
	runs   []apidiff.Subject // the entity in each
	turns  []int             // the starts, and any other releases at which the entity's own state may differ

	owners, verdicts, replacements, shapes, outlines numbering
}

func (in *Input) newDraft() *draft {
	e := in.own.heading
	entity := Entity{Token: e.Token, Kind: e.Kind, Names: []string{api.ShortName(e.Token)}}
	return &draft{
		Input: in, Subject: &Subject{Entity: entity, Href: in.href},
		owners: numbering{"": 0}, verdicts: numbering{}, replacements: numbering{}, shapes: numbering{}, outlines: numbering{},
	}
}

func (d *draft) piece() *Piece {
	data, _ := json.Marshal(d.Subject) // this package's types always can be
	return &Piece{Entity: d.Entity, From: d.From, Moves: d.turns[1:], Data: data}
}

func (d *draft) addRun(start int, run apidiff.Subject) {
	d.starts, d.turns, d.runs = append(d.starts, start), append(d.turns, start), append(d.runs, run)
	name, component := 0, 0
	if e := run.Entity; e != nil {
		if !slices.Contains(d.Names, e.Spelling()) {
			d.Names = append(d.Names, e.Spelling())
		}
		name = 1 + slices.Index(d.Names, e.Spelling())
		if e.Component {
			component = 1
		}
	}
	d.Named, d.Component = d.Named.extend(start, name), d.Component.extend(start, component)
}

func (d *draft) ownTrack() Track {
	var track Track
	var samples []apidiff.Subject
	var docs docsTrack
	states := numbering{}
	d.turns = turnsOf(d.starts, d.related(neighbourKeys(d.own.heading)))
	for _, start := range d.turns {
		run, begins := runAt(d.starts, start)
		subject := d.runs[run]
		if !begins {
			subject.Package = d.releases.Value[start]
		}
		state := states.of(subject.Key(d.own.heading))
		if state == len(samples) {
			samples = append(samples, subject)
		}
		track.States = track.States.extend(start, state)
		if subject.Entity == nil {
			docs.absent(start)
		} else {
			docs.add(start, subject.Entity.Docs)
		}
	}
	track.Docs = docs.finish()
	d.judge(&track, len(samples), func(from, to int) (verdicts []Verdict) {
		changes := apidiff.Entity(samples[from], samples[to])
		apidiff.MarkGenerator(changes, samples[from].Package)
		for _, c := range changes {
			v := newVerdict(c)
			v.Instead = d.insteadOfEntity(c, samples[from], samples[to], func(release int) bool { return track.States.at(release) == to })
			verdicts = append(verdicts, v)
		}
		return verdicts
	})
	return track
}

// judge gives a track the verdicts on every ordered pair of its n states, docs apart. With none, it needs no states.
func (d *draft) judge(track *Track, n int, verdicts func(from, to int) []Verdict) {
	pairs := map[string][]int{}
	for from := range n {
		for to := range n {
			if from == to {
				continue
			}
			for _, v := range verdicts(from, to) {
				if v.Kind != record.DocsChanged {
					pair := pairKey(from, to)
					pairs[pair] = append(pairs[pair], intern(&d.Verdicts, d.verdicts, v))
				}
			}
		}
	}
	if len(pairs) == 0 {
		track.States = nil
	} else {
		track.Pairs = pairs
	}
}

func pairKey(from, to int) string { return strconv.Itoa(from) + " " + strconv.Itoa(to) }

func newVerdict(c record.Change) Verdict {
	v := Verdict{Kind: c.Kind, Severity: c.Severity, When: c.When, Before: c.Before, After: c.After, Text: phrase.Describe(c)}
	v.Lead, v.Quote = phrase.Quote(c)
	if section := phrase.SectionID(c); section != string(c.Severity) {
		v.Section = section
	}
	if c.Kind == record.SecretChanged && !c.Generator {
		c.Generator = true
		first := newVerdict(c)
		v.FirstSecrets = &first
	}
	return v
}

// numbering gives each distinct text the next number.
type numbering map[string]int

func (n numbering) of(text string) int {
	number, ok := n[text]
	if !ok {
		number = len(n)
		n[text] = number
	}
	return number
}

// intern returns the index of a value in a list, and appends it if it is new. known numbers what the list has.
func intern[T any](list *[]T, known numbering, value T) int {
	text, _ := json.Marshal(value) // this package's types always can be
	index := known.of(string(text))
	if index == len(*list) {
		*list = append(*list, value)
	}
	return index
}

// extend continues the runs with the value that holds from a release on.
func (r Runs) extend(release, value int) Runs {
	if r.at(release) == value {
		return r
	}
	return append(r, release, value)
}

func (r Runs) at(release int) int {
	for i := len(r) - 2; i >= 0; i -= 2 {
		if r[i] <= release {
			return r[i+1]
		}
	}
	return 0
}
