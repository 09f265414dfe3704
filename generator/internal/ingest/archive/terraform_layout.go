package archive

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// layout writes JSON with sorted keys, each on a line of its own, except those of an attribute.
type layout struct {
	bytes.Buffer
	encoder *json.Encoder
}

func newLayout() *layout {
	l := &layout{}
	l.encoder = json.NewEncoder(l)
	l.encoder.SetEscapeHTML(false)
	return l
}

// value writes the value of a key, in an object that is that of the key outer.
func (l *layout) value(value any, key, outer string, depth int) {
	switch value := value.(type) {
	case map[string]any:
		if outer == "attributes" && key != "attributes" {
			l.attribute(value, depth)
		} else {
			l.object(value, key, depth)
		}
	case []any:
		l.WriteByte('[')
		for i, item := range value {
			l.comma(i, " ")
			l.value(item, "", "", depth)
		}
		l.WriteByte(']')
	default:
		_ = l.encoder.Encode(value) // it was decoded from JSON
		l.Truncate(l.Len() - 1)     // the encoder's line feed
	}
}

func (l *layout) object(members map[string]any, own string, depth int) {
	l.WriteByte('{')
	for i, key := range slices.Sorted(maps.Keys(members)) {
		l.comma(i, "")
		l.newLine(depth + 1)
		l.member(key, members[key], own, depth+1)
	}
	if len(members) > 0 {
		l.newLine(depth)
	}
	l.WriteByte('}')
}

// attribute puts the description last, since it is long.
func (l *layout) attribute(members map[string]any, depth int) {
	keys := slices.Sorted(maps.Keys(members))
	last := map[string]int{"description_kind": 1, "description": 2}
	slices.SortStableFunc(keys, func(a, b string) int { return last[a] - last[b] })
	l.WriteByte('{')
	for i, key := range keys {
		l.comma(i, " ")
		l.member(key, members[key], "", depth)
	}
	l.WriteByte('}')
}

func (l *layout) member(key string, value any, outer string, depth int) {
	l.value(key, "", "", depth)
	l.WriteString(": ")
	l.value(value, key, outer, depth)
}

func (l *layout) comma(index int, space string) {
	if index > 0 {
		l.WriteString("," + space)
	}
}

// newLine stops indenting at some depth, so that a deep schema's size does not grow with the square of that.
func (l *layout) newLine(depth int) {
	const deepest = 40
	l.WriteString("\n" + strings.Repeat(" ", min(depth, deepest)))
}
