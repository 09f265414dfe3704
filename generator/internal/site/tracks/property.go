package tracks

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// constant reports whether a property is the same wherever its parent exists, as nearly all are.
func constant(node *apidiff.Node, turns []int) bool {
	var first apidiff.State
	for _, i := range turns {
		if s := node.State(i); first.Owner == nil {
			first = s
		} else if s.Owner != nil && !s.Same(first) {
			return false
		}
	}
	return true
}

func (d *draft) propertyTrack(node *apidiff.Node, turns []int) Track {
	var track Track
	var samples []apidiff.State
	var docs docsTrack
	for _, i := range turns {
		state := node.State(i)
		number := slices.IndexFunc(samples, state.Alike)
		if number < 0 {
			number, samples = len(samples), append(samples, state)
		}
		track.States = track.States.extend(d.starts[i], number)
		if state.Property == nil {
			docs.absent(d.starts[i])
		} else {
			docs.add(d.starts[i], state.Property.Docs)
		}
	}
	track.Docs = docs.finish()
	instead := map[string]Runs{} // by the message that names the replacement
	d.judge(&track, len(samples), func(from, to int) (verdicts []Verdict) {
		for _, c := range apidiff.PropertyApartFromDocs(node.Side, samples[from], samples[to]) {
			if ofEnumValue(c) {
				continue
			}
			c.Token, c.Entity, c.Path = d.Token, d.Kind, node.Path
			v := newVerdict(c)
			if _, known := instead[v.Quote]; !known {
				instead[v.Quote] = d.insteadOfProperty(c, v.Quote, node)
			}
			v.Instead = instead[v.Quote]
			verdicts = append(verdicts, v)
		}
		return verdicts
	})
	return track
}

// sayings numbers what a property's docs say of its values or default. It is nil if that never changes.
func (d *draft) sayings(node *apidiff.Node) (runs Runs) {
	said := numbering{}
	var last *api.Property
	for i, state := range node.States() {
		if p := state.Property; p != nil && (last == nil || last.Docs != p.Docs) {
			runs, last = runs.extend(d.starts[i], said.of(apidiff.CalloutKey(p.Docs))), p
		}
	}
	return runs
}

func ofEnumValue(c record.Change) bool {
	return c.Kind == record.EnumAdded || c.Kind == record.EnumRemoved || c.Kind == record.EnumDeprecated
}

// valueTracks returns a track for each value of a property's enum that ever changes. As part of the property's own
// track, an enum that grows with each release would have a state for each, and a verdict for each pair of those.
func (d *draft) valueTracks(node *apidiff.Node) []Track {
	enums := make([]map[string]api.EnumValue, len(d.runs)) // nil where the property is no enum
	all := map[string]bool{}
	for i, state := range node.States() {
		if state.Property == nil {
			continue
		}
		for _, v := range state.Property.Type.AppendValues(nil) {
			if enums[i] == nil {
				enums[i] = map[string]api.EnumValue{}
			}
			enums[i][v.Value], all[v.Value] = v, true
		}
	}
	var tracks []Track
	for _, value := range slices.Sorted(maps.Keys(all)) {
		var track Track
		// Each sample is the enum cut down to the value, and another that stands for the rest.
		var samples [][]api.EnumValue
		for i, enum := range enums {
			var sample []api.EnumValue
			if enum != nil {
				sample = append(sample, api.EnumValue{Value: value + " and the rest"})
			}
			if v, has := enum[value]; has {
				sample = append(sample, v)
			}
			state := slices.IndexFunc(samples, func(known []api.EnumValue) bool { return slices.Equal(known, sample) })
			if state < 0 {
				state, samples = len(samples), append(samples, sample)
			}
			track.States = track.States.extend(d.starts[i], state)
		}
		d.judge(&track, len(samples), func(from, to int) (verdicts []Verdict) {
			for _, c := range apidiff.Values(node.Side, samples[from], samples[to]) {
				verdicts = append(verdicts, newVerdict(c))
			}
			return verdicts
		})
		if track.Pairs != nil {
			tracks = append(tracks, track)
		}
	}
	return tracks
}
