package check

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// mention is a package's name in a text, other than in an import, with the versions that follow it.
type mention struct {
	name     string
	after    string // the marks and numbers that follow it
	versions []string
	variable string // that stands for its version, if one does
}

// exactly returns the pattern for one package, in any spelling that an installer takes. Its group is the name.
func exactly(name string) *regexp.Regexp {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_.", r) })
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return regexp.MustCompile(`(?i)(?:^|[^\w-])(` + strings.Join(parts, `[-_.]`) + `)(?:$|[^\w-]|-\d)`)
}

// anyAfter returns the pattern for every package whose name has a prefix.
func anyAfter(prefix string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^\w-])(` + strings.ReplaceAll(regexp.QuoteMeta(prefix), "-", "[-_]") + `[:A-Za-z][\w-]*)`)
}

var (
	anyNamedAfterPulumi = regexp.MustCompile(`(?i)([@\w/-]*pulumi(?:verse)?[/_.-][a-z][\w-]*)`)
	// afterName matches what can stand between a name and its version: marks, extras, and a few words.
	afterName = regexp.MustCompile(`^(?:[^A-Za-z\[]|\[[\w,-]*\]|\[|(?i:version|resolved|npm|sdk|v)){1,60}`)
	// number matches a version, and any mark before it that makes it one which is not taken.
	number        = regexp.MustCompile(`(<=?\s*|!=\s*)?(\d+(?:\.\d+){0,2})`)
	variableAfter = regexp.MustCompile(`^["']?\s*[=@~>^]+["']?\s*\$[{(]*\s*(?:env\.|vars\.)?(\w+)`)
	beforeImport  = regexp.MustCompile("(\\b(from|import|module)|\\b(require|import|mock)\\s*\\()\\s*[\"'`]$")
)

func mentionsIn(file, text string, names *regexp.Regexp) (found []mention) {
	isScript := ecosystem.LanguageOfFile(file) != nil
	isOtherSource := ecosystem.FindUnreadLanguage(func(l *ecosystem.UnreadLanguage) bool { return slices.Contains(l.Endings, path.Ext(file)) }) != nil
	for _, span := range names.FindAllStringSubmatchIndex(text, -1) {
		start, end := span[2], span[3]
		before, after := text[max(start-20, 0):start], afterName.FindString(text[end:])
		m := mention{name: text[start:end], after: strings.TrimSpace(strings.SplitN(after, "\n", 2)[0])}
		if match := variableAfter.FindStringSubmatch(text[end:]); match != nil {
			m.variable = match[1]
		}
		for _, n := range number.FindAllStringSubmatch(after, -1) {
			inProse := isScript && !strings.Contains(n[2], ".") && !strings.ContainsAny(after, "=>~^@:")
			if n[1] == "" && !inProse {
				m.versions = append(m.versions, n[2])
			}
		}
		// In source, the name is mostly that of the imported module. A requirement is a string, or has an operator.
		quoted := strings.ContainsAny(before[max(len(before)-1, 0):], "\"'`") && !beforeImport.MatchString(before)
		switch {
		case ecosystem.IsSDK(m.name):
		case isScript && !quoted && !strings.ContainsAny(after[:min(len(after), 1)], "<>=~@"):
		case isOtherSource && !slices.ContainsFunc(m.versions, func(v string) bool { return strings.Contains(v, ".") }):
		default:
			found = append(found, m)
		}
	}
	return found
}

// mentions reports whether the file names a package, now or at the base.
func (f changedFile) mentions(names *regexp.Regexp) bool {
	return len(mentionsIn(f.name, f.before, names))+len(mentionsIn(f.name, f.after, names)) > 0
}

var dottedNumber = regexp.MustCompile(`\d+(\.\d+)+`)

// mayDecide reports whether a change to the file may change the version of a package that nothing pins. With no range either,
// any mention in a file that is not read may. Otherwise it is a lock file, or a mention has changed or has a variable for its version, or the file's
// version numbers have changed.
func (f changedFile) mayDecide(names *regexp.Regexp, hasRange bool) bool {
	before, after := mentionsIn(f.name, f.before, names), mentionsIn(f.name, f.after, names)
	switch {
	case len(before)+len(after) == 0:
		return false
	case f.read:
		return !slices.Equal(bounds(before), bounds(after))
	}
	hasVariable := slices.ContainsFunc(after, func(m mention) bool { return strings.ContainsAny(m.after, "${%+") })
	isLock := strings.Contains(strings.ToLower(path.Base(f.name)), "lock") // which may be binary
	return !hasRange || hasVariable || isLock || !slices.Equal(bounds(before), bounds(after)) ||
		!slices.Equal(dottedNumber.FindAllString(f.before, -1), dottedNumber.FindAllString(f.after, -1))
}

var bound = regexp.MustCompile(`[<>=~^!]*\s*\d[\d.]*`)

// bounds returns the versions after some mentions, each with its operator.
func bounds(mentions []mention) (all []string) {
	for _, m := range mentions {
		all = append(all, bound.FindAllString(m.after, -1)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// newVersions returns those that the file now has after a package's name, and did not have at the base.
func (f changedFile) newVersions(names *regexp.Regexp) (versions []version.Version) {
	had := map[[2]string]bool{}
	for _, m := range mentionsIn(f.name, f.before, names) {
		for _, text := range m.versions {
			had[[2]string{m.name, text}] = true
		}
	}
	for _, m := range mentionsIn(f.name, f.after, names) {
		for _, text := range m.versions {
			if v, err := version.Parse(text); err == nil && !had[[2]string{m.name, text}] {
				versions = append(versions, v)
			}
		}
	}
	return versions
}
