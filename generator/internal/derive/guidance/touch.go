package guidance

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// used is the properties that a use sets or reads.
type used struct {
	places map[string]usage.Place // by the roots of their paths, joined
	open   bool                   // it may set others
}

func key(path string) string { return strings.Join(rootsOf(path), ".") }

func usedBy(use usage.Use) used {
	u := used{places: map[string]usage.Place{}}
	for _, read := range use.Code.Reads {
		if !read.Unsure {
			u.places[key(strings.Join(read.Path, "."))] = read.Place
		}
	}
	if use.Inputs != nil {
		u.open = use.Inputs.Shape == usage.Unknown || use.Inputs.Shape == usage.Object && len(use.Inputs.Items) > 0
		u.add(use.Inputs, "")
	}
	return u
}

func (u used) add(value *usage.Value, path string) {
	for _, item := range value.Items {
		u.add(item, path)
	}
	for _, name := range slices.Sorted(maps.Keys(value.Fields)) {
		field := value.Fields[name]
		if u.add(field, path+"."+name); field.File != "" {
			u.places[key(path+"."+name)] = field.Place
		}
	}
}

// find returns the path and the place at which a name is used.
func (u used) find(n name) (path string, at usage.Place, found bool) {
	for _, path := range n.paths {
		if at, ok := u.places[key(path)]; ok {
			return path, at, true
		}
	}
	return "", at, false
}

// meets reports whether a sentence names a property that is used.
func (u used) meets(s statement) bool {
	return slices.ContainsFunc(s.names, func(n name) bool {
		_, _, found := u.find(n)
		return found
	})
}

// leftUnset returns the path of an input with a name that is not set, though what holds it is.
func (u used) leftUnset(n name) (string, bool) {
	if _, _, set := u.find(n); set || !n.input {
		return "", false
	}
	i := slices.IndexFunc(n.paths, func(path string) bool {
		_, held := u.places[key(parent(path))]
		return held || parent(path) == ""
	})
	if i < 0 {
		return "", false
	}
	return n.paths[i], true
}

// touch is a line that a note touches, through the property at a path if that is not empty.
type touch struct {
	usage.Place
	path  string
	quote *record.NoteSentence
}

// touches returns the lines of a use that a breaking note or a guide touches.
func (r reading) touches(use usage.Use, u used) (all []touch) {
	breaking, makes := r.note.Class == record.BreakingNote, use.Inputs != nil && !use.Code.Partial
	if !breaking && r.note.Class != record.GuideNote {
		return nil
	}
	var topic []name // the properties of the last sentence that named any
	for _, s := range r.statements {
		if len(s.names) > 0 {
			topic = s.names
		}
		about := s.names
		if !breaking && s.led { // a guide also names properties in passing
			about = s.names[:1]
		} else if !breaking {
			about = nil
		}
		if ofUnset := movesDefault.MatchString(s.text) || breaking && nowRequires.MatchString(s.text); ofUnset && len(topic) > 0 {
			if path, unset := u.leftUnset(topic[0]); unset && makes {
				all = append(all, touch{use.Place, path, quote(r.note, s)})
			}
			continue
		}
		for _, n := range about {
			if path, at, found := u.find(n); found {
				all = append(all, touch{at, path, quote(r.note, s)})
				break
			}
		}
	}
	if len(all) == 0 && breaking && makes && (u.open || !r.namesProperties()) {
		all = append(all, touch{Place: use.Place, quote: quote(r.note, r.statements[0])})
	}
	return all
}
