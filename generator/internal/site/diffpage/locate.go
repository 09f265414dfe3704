package diffpage

import (
	"cmp"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// position is a line of a file's diff.
type position struct{ hunk, line int }

var wholeFile = position{-1, -1}

// Line returns the target for a line of a file's newer version, or for the file if its diff lacks that line.
// It returns nil if the file did not change.
func (l *Layout) Line(path string, number int) *Target {
	file := l.byPath[path]
	if file == nil {
		return nil
	}
	for h, hunk := range file.Hunks {
		at := hunk.NewStart
		for i, line := range hunk.Lines {
			if line.Op == record.Delete {
				continue
			}
			if at == number {
				return file.target(position{h, i})
			}
			at++
		}
	}
	return file.target(wholeFile)
}

// Change returns the target that best shows a change: its line, else a changed line that may be its own, else its
// file. It returns nil if none of those changed, as when an enum declared elsewhere did.
func (l *Layout) Change(c record.Change) *Target {
	path := c.Origin.File
	if stem, ok := strings.CutSuffix(path, ".d.ts"); ok && inStatements(c) {
		path = stem + ".js"
	}
	if c.Kind == record.EnumAdded || c.Kind == record.EnumRemoved {
		if target := l.enumValue(c); target != nil {
			return target
		}
	}
	file := l.byPath[path]
	if file == nil {
		return nil
	}
	if c.Path == "" && c.Kind != record.DocsChanged && c.Kind != record.Deprecated {
		return file.target(wholeFile)
	}
	return file.target(file.find(c))
}

// inStatements is true of the changes that an SDK states in a constructor's code rather than in a declaration.
func inStatements(c record.Change) bool {
	return c.Evidence != record.FromDocs && api.TerraformGroupOf(c.Token) == nil && (c.Kind == record.DefaultChanged || c.Kind == record.SecretChanged || c.Kind == record.ReplaceChanged)
}

func (l *Layout) enumValue(c record.Change) *Target {
	_, module, _ := api.SplitToken(c.Token)
	quoted := `"` + c.Before + c.After + `"`
	for _, file := range l.enums {
		if module != "index" && !strings.Contains(file.Path, module) {
			continue
		}
		for _, at := range file.scope("") {
			if line := file.line(at); line.Op != record.Keep && strings.Contains(line.Text, quoted) {
				return file.target(at)
			}
		}
	}
	return nil
}

func (f *File) target(at position) *Target {
	if f.targets[at] == nil {
		f.targets[at] = &Target{Anchor: f.Anchor()}
	}
	return f.targets[at]
}

func (f *File) line(at position) *record.Line { return &f.Hunks[at.hunk].Lines[at.line] }

// scope returns the diff's lines within the declarations of one name, with its namespace or without; or all of them, for no name.
func (f *File) scope(name string) []position {
	if f.scopes == nil {
		f.scopes = map[string][]position{}
		for h, hunk := range f.Hunks {
			for i, line := range hunk.Lines {
				f.scopes[""] = append(f.scopes[""], position{h, i})
				if name := line.Scope[strings.LastIndexByte(line.Scope, '.')+1:]; name != "" {
					f.scopes[name] = append(f.scopes[name], position{h, i})
				}
				if strings.Contains(line.Scope, ".") {
					f.scopes[line.Scope] = append(f.scopes[line.Scope], position{h, i})
				}
			}
		}
	}
	return f.scopes[name]
}

// maxUnscoped is the longest diff that is searched whole for a change whose declaration it does not show.
const maxUnscoped = 5000

// find returns the line that best shows a change.
func (f *File) find(c record.Change) position {
	lines := f.scope(c.Origin.Object)
	scoped := len(lines) > 0
	if !scoped && len(f.scope("")) <= maxUnscoped {
		lines = f.scope("")
	}
	// One file declares the types of every module, and a name can be in several.
	_, module, _ := api.SplitToken(c.Token)
	namespace, own := strings.ReplaceAll(module, "/", ".")+".", lines
	if declared := f.scope(namespace + c.Origin.Object); len(declared) > 0 {
		own = declared
	}
	if best := f.best(c, own, scoped, namespace); best != wholeFile {
		return best
	}
	return f.best(c, lines, scoped, "")
}

// best scores those of some lines that are in a namespace, and returns the first of the best.
func (f *File) best(c record.Change, lines []position, scoped bool, namespace string) position {
	quote := quotation(c)
	best, bestScore := wholeFile, 0
	for _, at := range lines {
		line, score := f.line(at), 0
		if !strings.HasPrefix(line.Scope, namespace) {
			continue
		}
		changed := line.Op == record.Insert && c.Kind != record.Removed || line.Op == record.Delete && c.Kind != record.Added
		own := f.isOf(at, c.Origin.Member)
		switch declares := !line.Comment && declares(line.Text, c.Origin.Member); {
		case own == api.No && !inStatements(c):
		case changed && quote != "" && strings.Contains(line.Text, quote):
			if score = 8; own == api.Yes {
				score = 10
			}
		case changed && (declares || own == api.Yes && c.Kind == record.DocsChanged):
			score = 6
		case declares:
			score = 4
		case changed && scoped:
			score = 2
		}
		if score > 0 && line.Op != record.Delete {
			score++
		}
		if score > bestScore {
			best, bestScore = at, score
		}
	}
	return best
}

// isOf reports whether a line of a TypeScript declaration declares a member, or is in the comment above that. It is unknown in
// other files, and where the hunk ends within the comment.
func (f *File) isOf(at position, member string) api.Tristate {
	if member == "" || !strings.HasSuffix(f.Path, ".d.ts") {
		return api.Unknown
	}
	const longestComment = 200
	op, rest := f.line(at).Op, f.Hunks[at.hunk].Lines[at.line:]
	for _, line := range rest[:min(len(rest), longestComment)] {
		if !line.Comment && (op == record.Keep || line.Op == op || line.Op == record.Keep) {
			return api.Stated(declares(line.Text, member))
		}
	}
	return api.Unknown
}

// quotation returns a text that the line of a change would hold, other than as a declaration.
func quotation(c record.Change) string {
	if inStatements(c) {
		return c.Origin.Member
	}
	if c.Kind == record.DefaultChanged { // in the docs, whose line may be too far from its member for a hunk to hold both
		return strings.Trim(c.After, `"`)
	}
	if c.Kind != record.DocsChanged && c.Kind != record.Deprecated {
		return ""
	}
	first, _, _ := strings.Cut(strings.Trim(cmp.Or(c.After, c.Before), "… "), "\n")
	return strings.TrimSpace(first)
}

// declares reports whether a line of code opens with a member's name, in any of the readers' languages.
func declares(line, member string) bool {
	line = strings.TrimSpace(line)
	for _, opening := range []string{"readonly ", "def ", "resourceInputs[", "inputs[", `"`, "* `", "- `"} {
		line = strings.TrimPrefix(line, opening)
	}
	rest, ok := strings.CutPrefix(line, member)
	return ok && member != "" && rest != "" && strings.ContainsRune("?:(\"`", rune(rest[0]))
}
