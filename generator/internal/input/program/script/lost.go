package script

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/program/script/trace"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// addLostReads adds the reads from values that were not followed, as unsure, to the uses that they may be of: those
// that went into the call which gave the value. A name of several words, such as invokeUrl, says enough by itself: it
// may be read from any entity of the same program that has such an output. One such as name or tags does not.
func (in *interpreter) addLostReads(lost []*trace.LostRead, groups map[string]string) {
	owners := in.outputOwners(groups)
	for _, read := range lost {
		path := read.Path
		for path[0] == "" {
			path = path[1:]
		}
		for _, source := range read.Sources {
			from := in.instances[source]
			if n := in.named[source]; n != nil && n.known() { // a class, as a policy names the resources that it checks
				from = &instance{of: n, use: in.newUse(n, n.at)}
			}
			if from != nil {
				addUnsureRead(from.use, read.Place, from.of.first().side(), slices.Concat(from.path, path))
			}
		}
		for _, use := range owners[programOutput{groups[read.File], path[0]}] {
			addUnsureRead(use, read.Place, api.Output, path)
		}
	}
}

func addUnsureRead(use *usage.Use, at usage.Place, side api.Side, path []string) {
	use.Code.Reads = append(use.Code.Reads, usage.Read{Place: at, Side: side, Path: path, Unsure: true})
}

type programOutput struct{ program, name string }

// outputOwners returns, for each output with a name of several words, one use of each entity that has it.
func (in *interpreter) outputOwners(groups map[string]string) map[programOutput][]*usage.Use {
	type programEntity struct{ program, token string }
	seen, owners := map[programEntity]bool{}, map[programOutput][]*usage.Use{}
	for _, use := range in.uses {
		e, program := in.old.api.Entities[use.Token], groups[use.File]
		if e == nil || e.Outputs == nil || seen[programEntity{program, use.Token}] {
			continue
		}
		seen[programEntity{program, use.Token}] = true
		for _, p := range e.Outputs.Properties {
			if key := (programOutput{program, p.Spelling()}); p.Name != api.Fold(p.Name) {
				owners[key] = append(owners[key], use)
			}
		}
	}
	return owners
}
