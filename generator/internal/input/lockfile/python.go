package lockfile

import (
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

const (
	pyprojectFile    = "pyproject.toml"
	requirementsFile = "requirements.txt"
	uvFile           = "uv.lock"
)

var (
	pythonLocks = []string{uvFile, "poetry.lock", "pdm.lock"}
	pythonFiles = append([]string{pyprojectFile, requirementsFile}, pythonLocks...)
)

type pythonReader struct {
	*Versions
	locks map[string]*pythonLock // by path; nil where it is unreadable
}

func newPythonReader(v *Versions) *pythonReader {
	return &pythonReader{Versions: v, locks: map[string]*pythonLock{}}
}

// requirement is what a manifest asks of one package.
type requirement struct {
	name, file string
	wanted     string // a range, unless it comes from elsewhere
	elsewhere  bool   // git, a URL or an archive
}

func (q requirement) dependency() Dependency {
	d := pythonDependency(q.name, q.file)
	d.Declared = true
	if q.elsewhere {
		d.setElsewhere(q.wanted)
	} else {
		d.setRange(q.wanted)
	}
	return d
}

func pythonDependency(name, file string) Dependency {
	name = ecosystem.NormalisePyPI(name)
	return Dependency{Ecosystem: ecosystem.PyPI, Name: name, Import: python.ImportName(name), File: file}
}

// project returns every version that a project's files pin, since which of them is in use cannot be told. A range counts
// only for a package that nothing pins.
func (r *pythonReader) project(dir string) []Dependency {
	// A requirements.txt may only include another.
	included, _ := r.tree.text(path.Join(dir, requirementsFile))
	if !r.concernsPulumi(dir, pythonFiles...) && !includesOthers(included) {
		return nil
	}
	declared := r.pyproject(path.Join(dir, pyprojectFile))
	var dependencies []Dependency
	for _, file := range r.lockFiles(dir) {
		lock := r.locks[file]
		if lock == nil {
			return nil
		}
		dependencies = append(dependencies, lock.dependencies(file, declared)...)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(dependencies, func(d Dependency) bool { return d.Name == name })
	}
	for _, q := range r.requirements(path.Join(dir, requirementsFile)) {
		if d := q.dependency(); d.Version != "" || !has(d.Name) {
			dependencies = append(dependencies, d)
		}
	}
	for _, q := range declared {
		if !has(q.name) {
			dependencies = append(dependencies, q.dependency())
		}
	}
	return slices.DeleteFunc(dependencies, func(d Dependency) bool { return python.CheckName(d.Name) != nil })
}

// lockFiles returns those in a project's folder, or else that of the uv workspace of which it is a member.
func (r *pythonReader) lockFiles(dir string) []string {
	var files []string
	for _, name := range pythonLocks {
		if file := path.Join(dir, name); r.load(file) {
			files = append(files, file)
		}
	}
	if len(files) > 0 {
		return files
	}
	for _, root := range upwards(dir)[1:] {
		if file := path.Join(root, uvFile); r.load(file) && (r.locks[file] == nil || r.locks[file].covers(pathFrom(root, dir))) {
			return []string{file}
		}
	}
	return nil
}

// load parses a lock file once, and reports whether it exists.
func (r *pythonReader) load(file string) bool {
	text, ok := r.text(file)
	if _, known := r.locks[file]; ok && !known {
		lock, err := parsePythonLock(text)
		if err != nil {
			r.fail(file, err)
		}
		r.locks[file] = lock
	}
	return ok
}
