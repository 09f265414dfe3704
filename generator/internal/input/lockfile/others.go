package lockfile

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// Of a program in Go, .NET or Java, only the versions of its providers are read.

// stated is a provider's package as such a manifest has it. Its version may name a variable.
type stated struct {
	ecosystem               ecosystem.ID
	name, provider, version string
}

func unreadLanguageReader(base string) func(text string) ([]stated, error) {
	switch {
	case base == "go.mod":
		return readGoModule
	case base == "pom.xml":
		return readPOM
	case slices.Contains([]string{".csproj", ".fsproj", ".vbproj", ".props"}, path.Ext(base)):
		return readMSBuild
	case strings.HasSuffix(base, ".gradle"), strings.HasSuffix(base, ".gradle.kts"), strings.HasSuffix(base, ".versions.toml"):
		return readGradle
	}
	return nil
}

func (v *Versions) inUnreadLanguages(dir string) (dependencies []Dependency) {
	for _, file := range v.Tree.In(dir) {
		read := unreadLanguageReader(path.Base(file))
		if data, _ := v.Tree.Data(file); read == nil || !ecosystem.NamesPulumi(strings.ReplaceAll(string(data), "\x00", "")) {
			continue
		}
		text, _ := v.text(file)
		all, err := read(text)
		if err != nil {
			v.fail(file, err)
		}
		v.read[path.Join(dir, "go.sum")] = true // it follows go.mod
		for _, s := range all {
			d := Dependency{Ecosystem: s.ecosystem, Name: s.name, Import: s.name, File: file, Provider: s.provider, Declared: true, NeedsPulumi: api.Yes}
			wanted, consulted := v.withVariables(file, s.version)
			if number, err := version.Parse(strings.Trim(wanted, "[]")); err == nil {
				d.Version = number.String()
			} else {
				d.Problem, d.source = "has no plain version", wanted+consulted
			}
			dependencies = append(dependencies, d)
		}
	}
	return dependencies
}

var (
	variable      = regexp.MustCompile(`^\$[{(]?(?:\w+\.versions\.)?([\w.-]+)[})]?$`)
	variableFiles = []string{"gradle.properties", "build.gradle", "build.gradle.kts", "pom.xml", "Directory.Build.props", "Directory.Packages.props"}
)

// withVariables returns the value of a version that is a variable. If it finds none, it returns the files' texts too: any
// change to those may then be one to the version.
func (v *Versions) withVariables(file, wanted string) (value, consulted string) {
	name := variable.FindStringSubmatch(wanted)
	if name == nil {
		return wanted, ""
	}
	definition := regexp.MustCompile(`(?:^|[^\w.$-]|ext\.)` + regexp.QuoteMeta(name[1]) + `\s*[=:>]\s*["']?(\d[\w.+-]*)`)
	files := []string{file}
	for _, dir := range repo.Upwards(path.Dir(file)) {
		files = append(files, inFolder(dir, variableFiles...)...)
	}
	for _, candidate := range files {
		text, _ := v.Tree.Text(candidate)
		if found := definition.FindAllStringSubmatch(text, -1); len(found) == 1 {
			return found[0][1], ""
		}
		consulted += text
	}
	return wanted, consulted
}

var goProvider = regexp.MustCompile(`/pulumi-([\w-]+?)(?:/sdks/go/([\w-]+)|/sdk|-sdk)(?:/|$)`)

func readGoModule(text string) ([]stated, error) {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if faults, ok := errors.AsType[modfile.ErrorList](err); ok {
		return nil, malformed(text, faults[0].Pos.Line, "is not as Go writes it")
	} else if err != nil {
		return nil, malformed(text, 0, "is not as Go writes it")
	}
	var all []stated
	for _, required := range file.Require {
		name, _, _ := module.SplitPathVersion(required.Mod.Path) // a new major version has a new path
		s := stated{ecosystem: ecosystem.Go, name: name, version: required.Mod.Version}
		if named := goProvider.FindStringSubmatch(name); named != nil {
			s.provider = cmp.Or(named[2], named[1])
		} else if !ecosystem.NamesPulumi(name) || strings.HasPrefix(name, "github.com/pulumi/") {
			continue
		}
		for _, replaced := range file.Replace {
			if replaced.Old.Path == required.Mod.Path && cmp.Or(replaced.Old.Version, required.Mod.Version) == required.Mod.Version {
				s.version = cmp.Or(replaced.New.Version, replaced.New.Path)
			}
		}
		all = append(all, s)
	}
	return all, nil
}

// eachElement decodes each element of an XML file that has one of some names.
func eachElement[T any](text string, names []string, use func(T)) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && slices.Contains(names, start.Name.Local) {
			var element T
			err = decoder.DecodeElement(&element, &start)
			use(element)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			line, _ := decoder.InputPos()
			return malformed(text, line, "is not valid XML")
		}
	}
}

func readPOM(text string) (all []stated, err error) {
	type dependency struct {
		Group    string `xml:"groupId"`
		Artifact string `xml:"artifactId"`
		Version  string `xml:"version"`
	}
	err = eachElement(text, []string{"dependency"}, func(d dependency) {
		all = appendArtifact(all, strings.TrimSpace(d.Group), strings.TrimSpace(d.Artifact), strings.TrimSpace(d.Version))
	})
	return all, err
}

func appendArtifact(all []stated, group, artifact, wanted string) []stated {
	if !ecosystem.NamesPulumi(group) || artifact == "pulumi" {
		return all
	}
	return append(all, stated{ecosystem.Maven, group + ":" + artifact, artifact, wanted})
}

// gradleArtifact matches "GROUP:NAME:VERSION", and the forms in which a build file or a catalogue names each part.
var gradleArtifact = regexp.MustCompile(`["']([\w.]*pulumi[\w.]*)(?::|["']\s*,\s*name\s*[:=]\s*["'])([\w-]+)` +
	`(?::([^"']+)|["']\s*,\s*version(\.ref)?\s*[:=]\s*(["']?)([^"'\s,)}]+\}?))?`)

func readGradle(text string) (all []stated, _ error) {
	for _, m := range gradleArtifact.FindAllStringSubmatch(text, -1) {
		wanted := cmp.Or(m[3], m[6])
		if m[4] != "" || m[6] != "" && m[5] == "" {
			wanted = "$" + wanted
		}
		// A version that is not beside the name is taken for a variable that cannot be found.
		all = appendArtifact(all, m[1], m[2], cmp.Or(wanted, fmt.Sprintf("${%s.version}", m[2])))
	}
	return all, nil
}

var dotnetWords = strings.NewReplacer("native", "-native", "dockerbuild", "docker-build")

func readMSBuild(text string) (all []stated, err error) {
	type reference struct {
		Include  string `xml:",attr"`
		Update   string `xml:",attr"`
		Version  string `xml:",attr"`
		Override string `xml:"VersionOverride,attr"`
		Inner    string `xml:"Version"`
	}
	err = eachElement(text, []string{"PackageReference", "PackageVersion", "GlobalPackageReference"}, func(r reference) {
		name := cmp.Or(r.Include, r.Update)
		last := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
		if ecosystem.NamesPulumi(name) && !slices.Contains([]string{"pulumi", "fsharp", "automation"}, last) {
			all = append(all, stated{ecosystem.NuGet, name, dotnetWords.Replace(last), cmp.Or(r.Override, r.Version, strings.TrimSpace(r.Inner))})
		}
	})
	// One with no version takes that of Directory.Packages.props, which is a dependency by itself.
	return slices.DeleteFunc(all, func(s stated) bool { return s.version == "" }), err
}
