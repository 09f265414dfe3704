package upstream

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// pin is a state of a Terraform provider that a release is built from: a commit, or a version.
type pin struct {
	provider   string // "google-beta"; empty where unknown
	commit     string // whole, or its first 12 digits
	version    string
	fork       string // the module that replaces the provider's own, if any
	webAddress string
}

var (
	providerName = regexp.MustCompile(`/terraform-provider-([\w-]+?)(?:\.git|/v\d+|/)?$`)
	submoduleURL = regexp.MustCompile(`(?m)^\s*\[submodule "upstream"\][^\[]*?^\s*url\s*=\s*(\S+)`)
	forgeModule  = regexp.MustCompile(`^(?:github|gitlab)\.com/[\w-][\w.-]*/[\w-][\w.-]*`)
)

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// readPins returns the pins of a release. With a submodule, go.mod holds a dummy version. Without, it may name several
// Terraform providers, since the bridge's own tests need some.
func readPins(repo *repository, f tagFiles) []pin {
	if f.submodule.id != "" {
		text, _ := repo.readText(f.gitmodules) // it gives only a name and a link
		address := firstGroup(submoduleURL, text)
		return []pin{{
			provider: firstGroup(providerName, address), commit: f.submodule.id, webAddress: weburl.Repository(address),
		}}
	}
	var pins []pin
	// Go obeys the main module, so what that says of a provider hides what the shim says.
	for _, file := range []entry{f.goMod, f.shimGoMod} {
		text, _ := repo.readText(file) // without it no pin is found, which is reported
		for _, p := range modulePins(text) {
			if !slices.ContainsFunc(pins, func(q pin) bool { return q.provider == p.provider }) {
				pins = append(pins, p)
			}
		}
	}
	return pins
}

// modulePins returns the Terraform providers that a go.mod requires, after its replacements.
func modulePins(text string) []pin {
	asWritten := func(_, version string) (string, error) { return version, nil }
	file, err := modfile.Parse("go.mod", []byte(text), asWritten)
	if err != nil {
		return nil
	}
	used := map[string]module.Version{}
	var paths []string
	for _, require := range file.Require {
		used[require.Mod.Path] = require.Mod
		paths = append(paths, require.Mod.Path)
	}
	for _, replace := range file.Replace {
		// Only a shim may require the module, and the main module's replacement still holds.
		if replace.Old.Version == "" || replace.Old == used[replace.Old.Path] {
			used[replace.Old.Path] = replace.New
			paths = append(paths, replace.Old.Path)
		}
	}
	var pins []pin
	for _, path := range paths {
		if name := firstGroup(providerName, path); name != "" {
			pins = append(pins, modulePin(name, path, used[path]))
		}
	}
	return pins
}

// moduleAddress returns the https page of a Go module's repository, if its path tells.
func moduleAddress(path string) string {
	if repository := forgeModule.FindString(path); repository != "" {
		return "https://" + repository
	}
	return ""
}

func modulePin(provider, path string, used module.Version) pin {
	p := pin{provider: provider, webAddress: moduleAddress(path)}
	if used.Path != path {
		p.fork = used.Path
	}
	// The number of a pseudo-version means nothing where the module's path lacks its major version.
	if commit, err := module.PseudoVersionRev(used.Version); err == nil {
		p.commit = commit
	} else {
		p.version = strings.TrimSuffix(used.Version, "+incompatible")
	}
	return p
}

// choosePin returns the pin that is of the upstream repository. A bare version would fit any repository that has such
// a tag, so the names must agree.
func choosePin(pins []pin, upstream *repository) (pin, error) {
	if len(pins) == 0 {
		return pin{}, errors.New("neither a submodule nor go.mod pins a Terraform provider")
	}
	if len(pins) == 1 && pins[0].commit != "" {
		return pins[0], nil
	}
	name := firstGroup(providerName, "/"+upstream.module())
	if name == "" && len(pins) == 1 {
		return pins[0], nil
	}
	var names []string
	for _, p := range pins {
		if p.provider == name {
			return p, nil
		}
		names = append(names, "terraform-provider-"+p.provider)
	}
	return pin{}, fmt.Errorf("go.mod pins %s, and the upstream repository's module has another name", strings.Join(names, " and "))
}

// module returns the path of the Go module that a repository holds, or nothing.
func (r *repository) module() string {
	for _, commit := range r.heads {
		if file, found := r.find(commit, "go.mod", fileType); found {
			data, _ := r.read(file) // without it the name is unknown
			return modfile.ModulePath(data)
		}
	}
	return ""
}

// resolve returns the upstream tag that a pin means.
func (p pin) resolve(upstream *repository) (tag, error) {
	if p.commit != "" {
		found, ok := upstream.findTag(func(t tag) bool { return strings.HasPrefix(t.commit, p.commit) })
		switch {
		case ok:
			return found, nil
		case p.fork != "":
			return tag{}, fmt.Errorf("it pins a commit of the fork %s, which no upstream tag has", p.fork)
		}
		return tag{}, errors.New("it pins a commit that no upstream tag has")
	}
	v, err := version.Parse(p.version)
	if err != nil {
		return tag{}, errors.New("go.mod takes the Terraform provider from a folder, which has no version")
	}
	if found, ok := upstream.tagOf(v); ok {
		return found, nil
	}
	return tag{}, fmt.Errorf("it pins %s, for which the upstream repository has no tag", p.version)
}
