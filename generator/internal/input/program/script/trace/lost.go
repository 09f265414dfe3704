package trace

import (
	"slices"
	"strings"
	"unicode"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// unknownCall returns the result of a function that cannot be entered. What it is given, it may give back or hand to a
// callback. Given nothing of the package's, another library's function has nothing of it; and a class gives an instance
// of itself.
func (e *evaluator) unknownCall(callee *Value, args *Arguments) *Value {
	result := e.lostResult(callee, args)
	if (callee.Kind == Lost || callee.Text == "") && slices.ContainsFunc(result.sources, func(s *Step) bool { return s.Kind == Root && !slices.Contains(callee.sources, s) }) {
		e.Escapes = append(e.Escapes, &Escape{args.at, e.within})
	}
	for _, argument := range args.Positional {
		if argument.Kind != functionKind || argument.closure.function == nil {
			continue
		}
		argument.closure.function.unfollowed = true
		if len(result.sources) > 0 {
			e.inBranch(func() { e.invoke(argument, &Arguments{More: &Value{Kind: Lost, sources: result.sources}, at: args.at}) })
		}
	}
	name := callee.Text[strings.LastIndexByte(callee.Text, '.')+1:]
	isClass := name != "" && unicode.IsUpper(rune(name[0]))
	if callee.Kind == Foreign && (isClass || len(result.sources) == 0) {
		return &Value{Kind: Foreign, Items: args.Positional}
	}
	return result
}

// lostResult returns the result of a call that is not entered, which knows what went into it.
func (e *evaluator) lostResult(callee *Value, args *Arguments) *Value {
	sources := e.addSources(callee.sources, args.Keywords, 0)
	for _, argument := range args.Positional {
		sources = e.addSources(sources, argument, 0)
	}
	return &Value{Kind: Lost, Items: args.Positional, sources: sources}
}

// addSources adds the steps whose results a value is, or holds near its top.
func (e *evaluator) addSources(sources []*Step, v *Value, depth int) []*Step {
	const maxDepth = 2
	if v == nil || depth > maxDepth || len(sources) >= maxAlternatives {
		return sources
	}
	for _, a := range v.Alternatives() {
		e.fuel--
		own, parts := a.sources, []*Value(nil)
		switch {
		case a.Kind == Result:
			own = []*Step{a.Step}
		case a.path != nil: // it is a part of them
			own = nil
		case a.Kind == List:
			parts = a.Items
		case a.Kind == Object && len(a.Fields) <= maxAlternatives:
			parts = append(parts, a.Rest)
			for _, key := range a.keys() {
				parts = append(parts, a.Fields[key].Value)
			}
		}
		for _, step := range own {
			if len(sources) < maxAlternatives && !slices.Contains(sources, step) {
				sources = append(slices.Clip(sources), step)
			}
		}
		for _, part := range parts[:min(len(parts), maxAlternatives)] {
			if depth == 0 || part != nil && part.mayBe(Result, Lost) {
				sources = e.addSources(sources, part, depth+1)
			}
		}
	}
	return sources
}

// lostRead notes a read from a Lost value.
func (e *evaluator) lostRead(v *Value, name string, at usage.Place) *Value {
	if len(v.path) == MaxPath {
		return lost
	}
	path := append(slices.Clip(v.path), name)
	if name != "" {
		e.Lost = append(e.Lost, &LostRead{Place: at, Path: path, Sources: v.sources, within: e.within})
	}
	return &Value{Kind: Lost, path: path, sources: v.sources}
}
