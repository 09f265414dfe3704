package lockfile

import (
	"path"
	"regexp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

const (
	pyprojectFile      = "pyproject.toml"
	pipfile            = "Pipfile"
	uvFile             = "uv.lock"
	requirementsFolder = "requirements"
)

var (
	pythonLockName   = regexp.MustCompile(`^((uv|poetry|pdm|Pipfile)\.lock|pylock(\.[^.]+)?\.toml)$`)
	requirementsName = regexp.MustCompile(`^(.*[-_.])?requirements([-_.].*)?\.txt$`)
)

func isPythonFile(base string) bool {
	return base == pyprojectFile || base == pipfile || pythonLockName.MatchString(base) || requirementsName.MatchString(base)
}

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
// only where no pin is in it.
func (r *pythonReader) project(dir string) []Dependency {
	// The usual names are tried too, since git may ignore a file, and what is above the folder may not be listed.
	files := slices.Concat(r.Tree.In(dir), r.Tree.In(path.Join(dir, requirementsFolder)),
		inFolder(dir, pyprojectFile, pipfile, "requirements.txt", uvFile, "poetry.lock", "pdm.lock"))
	slices.Sort(files)
	files = slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		return folderOfManifest(file) != dir || !isPythonFile(path.Base(file)) && path.Ext(file) != ".txt"
	})
	var asked []requirement
	for _, file := range files {
		if text, _ := r.Tree.Text(file); path.Ext(file) == ".txt" && (includesOthers(text) || r.concernsPulumi(dir, files)) {
			asked = append(asked, r.requirements(file)...)
		}
	}
	if len(asked) == 0 && !r.concernsPulumi(dir, files) {
		return nil
	}
	declared := slices.Concat(r.pyproject(path.Join(dir, pyprojectFile)), r.pipfile(path.Join(dir, pipfile)))
	var dependencies []Dependency
	for _, file := range r.lockFiles(dir, files) {
		if r.isBroken(file) {
			return nil
		} else if lock := r.locks[file]; lock != nil {
			dependencies = append(dependencies, lock.dependencies(file, declared)...)
		}
	}
	inLock := len(dependencies)
	for _, q := range asked {
		if q.pinned() {
			dependencies = append(dependencies, q.dependency())
		}
	}
	for i, q := range slices.Concat(asked, declared) {
		// A lock file has been held against the declarations already.
		locked := i >= len(asked) && slices.ContainsFunc(dependencies[:inLock], func(d Dependency) bool { return d.Name == q.name })
		if !locked && !slices.ContainsFunc(dependencies, q.isMetBy) {
			dependencies = append(dependencies, q.dependency())
		}
	}
	return slices.DeleteFunc(dependencies, func(d Dependency) bool { return python.CheckName(d.Name) != nil })
}

// isMetBy reports whether a requirement adds nothing to a dependency that the project has.
func (q requirement) isMetBy(d Dependency) bool {
	own := q.dependency()
	return d.Name == q.name && (own.Same(&d) || own.Range == "*" || d.Version != "" && !q.elsewhere && !outgrew(q.wanted, d.Version))
}

// lockFiles returns those among a project's files, or else that of the uv workspace of which it is a member.
func (r *pythonReader) lockFiles(dir string, files []string) []string {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !pythonLockName.MatchString(path.Base(file)) || !r.load(file) })
	if len(files) > 0 {
		return files
	}
	for _, root := range repo.Upwards(dir)[1:] {
		if file := path.Join(root, uvFile); r.load(file) && (r.locks[file] == nil || r.locks[file].covers(repo.PathFrom(root, dir))) {
			return []string{file}
		}
	}
	return nil
}

// load parses a lock file once, and reports whether it exists.
func (r *pythonReader) load(file string) bool {
	text, ok := r.text(file)
	if _, known := r.locks[file]; ok && !known {
		lock, err := parsePythonLock(path.Base(file), text)
		if err != nil {
			r.fail(file, err)
		}
		r.locks[file] = lock
	}
	return ok
}
