package lockfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"deps.dev/util/pypi"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

var (
	commentPattern = regexp.MustCompile(`(^|\s)#.*`)
	includePattern = regexp.MustCompile(`(?m)^[ \t]*(-r|-c|--requirement\b|--constraint\b)[ \t=]*(.*)`)
	optionsPattern = regexp.MustCompile(`\s--?[a-zA-Z].*`) // such as --hash, after a requirement
	editPattern    = regexp.MustCompile(`^(-e|--editable)[\s=]*`)
	namedPattern   = regexp.MustCompile(`^([\w.-]+)\s*(?:\[[^\]]*\])?\s*@\s*(\S+)`)
	eggPattern     = regexp.MustCompile(`[#&]egg=([\w.-]+)`)
	releasePattern = regexp.MustCompile(`-\d.*`) // what follows the name in that of a wheel or an sdist

	errRequirement = errors.New("is not a requirement; write it like pulumi-aws==7.1.0")
)

func includesOthers(text string) bool { return includePattern.MatchString(text) }

// requirements returns what a requirements file and those that it includes ask for, with their constraints applied.
func (r *pythonReader) requirements(file string) []requirement {
	list := requirementList{pythonReader: r}
	if text, ok := r.text(file); ok {
		list.read(file, text, false)
	}
	var found []requirement
	for _, q := range list.required {
		for _, constraint := range list.constraints {
			if constraint.name == q.name {
				q = q.and(constraint)
			}
		}
		// Two pins are for different platforms. Anything else narrows what was asked before.
		i := slices.IndexFunc(found, func(other requirement) bool { return other.name == q.name })
		if i < 0 || q.pinned() && found[i].pinned() {
			found = append(found, q)
		} else {
			found[i] = found[i].and(q)
		}
	}
	return found
}

func (q requirement) pinned() bool { return q.dependency().Version != "" }

// and returns the requirement that two for one package make.
func (q requirement) and(other requirement) requirement {
	switch {
	case q.elsewhere || q.pinned() || other.wanted == "":
		return q
	case other.elsewhere || other.pinned() || q.wanted == "":
		return other
	}
	q.wanted += "," + other.wanted
	return q
}

type requirementList struct {
	*pythonReader
	required, constraints []requirement
	seen                  []string
}

func (l *requirementList) read(file, text string, constrains bool) {
	l.seen = append(l.seen, file)
	joined, number := "", 0
	for line := range strings.SplitSeq(text+"\n", "\n") {
		number++
		if start, goesOn := strings.CutSuffix(line, `\`); goesOn && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			joined += start
			continue
		}
		line, joined = strings.TrimSpace(commentPattern.ReplaceAllString(joined+line, "")), ""
		if err := l.line(file, line, constrains); err != nil {
			l.fail(file, fmt.Errorf("line %d %w", number, err))
			return
		}
	}
}

func (l *requirementList) line(file, line string, constrains bool) error {
	if include := includePattern.FindStringSubmatch(line); include != nil {
		return l.include(path.Join(path.Dir(file), strings.Trim(include[2], `"'`)), constrains || strings.Contains(include[1], "-c"))
	}
	if line = editPattern.ReplaceAllString(line, ""); line == "" || strings.HasPrefix(line, "-") {
		return nil
	}
	q, err := parseRequirement(optionsPattern.ReplaceAllString(line, ""))
	q.file = file
	switch {
	case err != nil || q.name == "":
	case constrains:
		l.constraints = append(l.constraints, q)
	default:
		l.required = append(l.required, q)
	}
	return err
}

func (l *requirementList) include(file string, constrains bool) error {
	if slices.Contains(l.seen, file) {
		return nil
	}
	if !fs.ValidPath(file) {
		return errors.New("includes a file outside the repository; move it inside")
	}
	if !l.Tree.Has(file) {
		return errors.New("includes a file that does not exist; check its path")
	}
	if text, ok := l.text(file); ok {
		l.read(file, text, constrains)
	}
	return nil
}

// parseRequirement reads one requirement as pip does. That of a folder has no name, nor has a URL that does not give one.
func parseRequirement(line string) (requirement, error) {
	line = strings.TrimSpace(line)
	name, location := "", line
	if named := namedPattern.FindStringSubmatch(line); named != nil {
		name, location = named[1], named[2]
	} else if egg := eggPattern.FindStringSubmatch(line); egg != nil {
		name = egg[1]
	} else if ecosystem.LooksLikeFile(line) {
		name = releasePattern.ReplaceAllString(path.Base(line), "")
	}
	beforeMarker, _, _ := strings.Cut(line, ";")
	if name != "" || strings.HasPrefix(line, ".") || strings.Contains(beforeMarker, "/") {
		if isFolder(location) || !strings.Contains(location, ":") && !ecosystem.LooksLikeFile(location) {
			name = ""
		}
		return requirement{name: ecosystem.NormalisePyPI(name), wanted: line, elsewhere: true}, nil
	}
	parsed, err := pypi.ParseDependency(line)
	written, _, _ := strings.Cut(line, "[")
	if end := strings.IndexAny(written, " \t(;<=!~>"); end >= 0 {
		written = written[:end]
	}
	_, rangeErr := version.ParseRange(parsed.Constraint)
	fromEnvironment := strings.Contains(parsed.Constraint, "${") // pip fills that in, so the version is only unknown
	if err != nil || rangeErr != nil && !fromEnvironment || python.CheckName(written) != nil {
		return requirement{}, errRequirement
	}
	return requirement{name: parsed.Name, wanted: parsed.Constraint}, nil
}
