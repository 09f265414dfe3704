package tracks

import "github.com/annals-archive/annals/generator/internal/derive/apidiff"

// docsTrack makes a Track's Docs. Most docs never change, so it reads none until it has met two.
type docsTrack struct {
	runs   Runs
	known  numbering // by apidiff.DocsKey
	last   string
	number int // of last, counting from 1
}

func (t *docsTrack) absent(release int) { t.runs = t.runs.extend(release, 0) }

func (t *docsTrack) add(release int, docs string) {
	switch {
	case t.number == 0:
		t.number = 1
	case docs != t.last:
		if t.known == nil {
			t.known = numbering{apidiff.DocsKey(t.last): 0}
		}
		t.number = 1 + t.known.of(apidiff.DocsKey(docs))
	}
	t.last, t.runs = docs, t.runs.extend(release, t.number)
}

// finish returns the runs, or nil if the docs never change.
func (t *docsTrack) finish() Runs {
	if len(t.known) < 2 {
		return nil
	}
	return t.runs
}
