package lockfile

import (
	"cmp"
	"slices"
)

// Follow gives each dependency its Former, from the versions of an earlier tree.
//
// A project also changes its version by giving up its own, and so taking that of its workspace or of its other lock file.
// It then gets a copy of that dependency, whose Former is the one that it gave up. So does a project to which the code of one
// that gave up the package has moved; movedFrom returns the files to which any in a folder have.
func (v *Versions) Follow(earlier *Versions, movedFrom func(dir string) []string) {
	continued := map[*Dependency]bool{}
	for _, d := range v.Dependencies {
		d.Former = earlier.former(d, v)
		continued[d.Former] = true
	}
	for _, old := range earlier.Dependencies {
		if continued[old] {
			continue
		}
		takeOver := func(project string, now []*Dependency) {
			if len(now) > 0 && !slices.ContainsFunc(now, old.Same) {
				taken := *now[0]
				taken.Former, taken.Declared = old, false
				v.add(cmp.Or(project, taken.Project), taken)
			}
		}
		for _, file := range movedFrom(old.Project) {
			takeOver("", v.For(file, old.Ecosystem, old.Import))
		}
		takeOver(old.Project, v.nearest(old.Project, old.Ecosystem, old.Import))
	}
}

// former returns what v has in place of a dependency of a later tree, or nil. It prefers the same version from the same
// file, then any from that file, then any that the project could import. A project that is new may have been moved, so it
// takes over from one that no longer has the package.
func (v *Versions) former(d *Dependency, later *Versions) *Dependency {
	candidates := v.nearest(d.Project, d.Ecosystem, d.Import)
	if len(candidates) == 0 {
		candidates = slices.DeleteFunc(slices.Clone(v.Anywhere(d.Ecosystem, d.Import)), func(old *Dependency) bool {
			return len(later.byImport[importKey{old.Project, old.Ecosystem, old.Import}]) > 0
		})
	}
	for _, fits := range []func(*Dependency) bool{
		func(old *Dependency) bool { return old.File == d.File && old.Same(d) },
		func(old *Dependency) bool { return old.File == d.File },
		d.Same,
		func(*Dependency) bool { return true },
	} {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return candidates[i]
		}
	}
	return nil
}
