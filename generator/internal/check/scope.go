package check

import (
	"fmt"
	"io"
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/impact"
	"github.com/annals-archive/annals/generator/internal/derive/naming"
	"github.com/annals-archive/annals/generator/internal/input/stack"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// Scope narrows a diff to the entities that its user has.
type Scope struct {
	only, stacks []string
	uses         []usage.Use // of all the stacks
	progress     tell.Progress
}

// NewScope returns the scope of some names and the stack exports at some paths, of which "-" stands for stdin.
func NewScope(only, stacks []string, stdin io.Reader, progress tell.Progress) (*Scope, error) {
	s := &Scope{only: only, stacks: stacks, progress: progress}
	for i, path := range s.stacks {
		if slices.Contains(s.stacks[:i], path) {
			continue // standard input can be read only once
		}
		uses, err := readStack(path, stdin)
		if err != nil {
			return nil, tell.Usage(err)
		}
		s.uses = append(s.uses, uses...)
	}
	return s, nil
}

func readStack(path string, stdin io.Reader) ([]usage.Use, error) {
	if path == "-" && stdin != nil {
		return stack.Read(stdinName, stdin)
	}
	return stack.ReadFile(path)
}

const stdinName = "standard input"

// Apply returns the changes within the scope, with their verdicts if there is a stack, and sentences that say what it is.
func (s *Scope) Apply(changes []record.Change, old, cur *api.Package) (kept []record.Change, sentences []string, err error) {
	if len(s.only)+len(s.stacks) == 0 {
		return changes, nil, nil
	}
	named, err := s.named(old, cur)
	if err != nil {
		return nil, nil, err
	}
	tokens := s.stackTokens(old, cur)
	judged := changes
	if len(s.stacks) > 0 {
		uses := s.uses
		for _, token := range named {
			if !tokens[token] {
				uses = append(uses, usage.Use{Token: token, Inputs: &usage.Value{Shape: usage.Unknown}})
			}
		}
		judged = impact.Gravest(changes, impact.Judge(impact.Upgrade{Old: old, New: cur, Changes: changes}, uses))
	}
	for _, token := range named {
		tokens[token] = true
	}
	sentences = []string{fmt.Sprintf("That is for the %s chosen; the whole release has %s.",
		phrase.Count(len(tokens), "type"), phrase.Count(len(phrase.Rows(changes)), "change"))}
	kept, outside := partition(judged, tokens)
	if len(s.stacks) > 0 && slices.ContainsFunc(outside, unseenByStacks) {
		sentences = append(sentences, phrase.UnseenByStacks+"; name yours with --only.")
	}
	return kept, sentences, nil
}

func unseenByStacks(c record.Change) bool {
	return c.Severity == record.Breaking && (c.Entity == api.Function || c.Entity == api.Export)
}

// partition parts the changes to the given entities from the others. An entity brings its methods and its new name.
func partition(changes []record.Change, tokens map[string]bool) (inside, outside []record.Change) {
	formerly := map[string][]string{}
	for _, c := range changes {
		if c.Kind == record.Renamed && tokens[c.Before] {
			formerly[c.Token] = append(formerly[c.Token], c.Before)
		}
	}
	for _, c := range changes {
		// Of an entity that replaces several, only the changes from the chosen ones count.
		from := c.OnlyFrom
		if c.Kind == record.Renamed {
			from = []string{c.Before}
		}
		byFormer := slices.ContainsFunc(formerly[c.Token], func(token string) bool { return from == nil || slices.Contains(from, token) })
		if byFormer || tokens[c.Token] || tokens[api.MethodOwner(c.Token)] {
			inside = append(inside, c)
		} else {
			outside = append(outside, c)
		}
	}
	return inside, outside
}

// stackTokens returns the stacks' types that either release has, and warns of a stack that has none.
func (s *Scope) stackTokens(old, cur *api.Package) map[string]bool {
	tokens, relevant := map[string]bool{}, map[string]bool{}
	for _, use := range s.uses {
		if old.Entities[use.Token] != nil || cur.Entities[use.Token] != nil {
			tokens[use.Token], relevant[use.File] = true, true
		}
	}
	for _, name := range s.stacks {
		if name == "-" {
			name = stdinName
		}
		if !relevant[name] {
			s.progress.Warn(name + " has no resource of this package")
		}
	}
	return tokens
}

// named returns the sorted tokens of the entities that answer to the names in only.
func (s *Scope) named(packages ...*api.Package) ([]string, error) {
	var entities []naming.Entity
	for _, pkg := range packages {
		for _, e := range pkg.Entities {
			entities = append(entities, naming.NameOf(e))
		}
	}
	var tokens []string
	for _, text := range s.only {
		names := naming.Split(text)
		if len(names) == 0 {
			names = []string{text}
		}
		for _, name := range names {
			found := naming.Resolve(name, entities)
			if len(found) == 0 { // a misspelt name must not pass for a resource with no changes
				return nil, tell.Usagef("--only: neither release has anything named %q; give a token, or a name such as storage.Bucket", name)
			}
			for _, e := range found {
				tokens = append(tokens, e.Token)
			}
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens), nil
}
