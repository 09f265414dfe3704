package inspect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

var (
	wheelMetadata = regexp.MustCompile(`^[^/]+\.dist-info/METADATA$`)
	// startupFile is what Python reads from the top of site-packages whenever it starts.
	startupFile = regexp.MustCompile(`^(?:[^/]+\.data/(?:purelib|platlib)/)?(?:[^/]+\.(?:pth|start)|(?:site|user)customize(?:/__init__)?\.py)$`)
	wheelScript = regexp.MustCompile(`^[^/]+\.data/scripts/[^/]+$`)
	infoFile    = regexp.MustCompile(`^(?:src/)?[^/]+\.(?:dist|egg)-info/(?:entry_points|requires)\.txt$`)

	requirementName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*`)
	extraMarker     = regexp.MustCompile(`;.*\bextra\s*==`)
)

func inspectPython(tree *archive.Tree) record.Facts {
	facts := record.Facts{Requires: map[string]string{}}
	sdist := tree.File("PKG-INFO")
	if sdist != nil {
		readCoreMetadata(&facts, sdist)
	}
	for i := range tree.Files {
		switch file := &tree.Files[i]; {
		case facts.MetadataFile == "" && wheelMetadata.MatchString(file.Path):
			readCoreMetadata(&facts, file)
			facts.Findings = checkRecord(tree, path.Dir(file.Path))
		case startupFile.MatchString(file.Path), sdist != nil && file.Path == record.SetupScript:
			name := blankVersion(file.Path, tree.Version)
			facts.Scripts = append(facts.Scripts, newScript(name, file.Path, "", tree.Version, file.Data))
		case wheelScript.MatchString(file.Path):
			facts.Commands = append(facts.Commands, path.Base(file.Path))
		case infoFile.MatchString(file.Path):
			readInfoFile(&facts, file)
		}
	}
	return facts
}

func readCoreMetadata(facts *record.Facts, file *archive.File) {
	facts.MetadataFile = file.Path
	headers := archive.PythonHeaders(file)
	facts.Repository = pythonRepository(headers.Values("Project-URL"))
	for _, requirement := range headers.Values("Requires-Dist") {
		if !extraMarker.MatchString(requirement) {
			addRequirement(facts, requirement)
		}
	}
	if python := tidySpecifiers(headers.Get("Requires-Python")); python != "" {
		facts.Requires[record.Python] = python
	}
	var classifiers []string
	for _, value := range headers.Values("Classifier") {
		if strings.HasPrefix(value, "License ::") {
			classifiers = append(classifiers, value[strings.LastIndex(value, "::")+2:])
		}
	}
	license := strings.TrimPrefix(headers.Get("License"), "UNKNOWN")
	facts.License = cmp.Or(headers.Get("License-Expression"), license, strings.Join(sortedSet(classifiers), " OR "))
}

func addRequirement(facts *record.Facts, requirement string) {
	name := ecosystem.NormalisePyPI(requirementName.FindString(requirement))
	if name == "" {
		return
	}
	requirement, _, _ = strings.Cut(requirement, " ;")
	if _, url, direct := strings.Cut(requirement, "@"); direct {
		name = fromElsewhere(name, strings.TrimSpace(url))
	} else {
		requirement, _, _ = strings.Cut(requirement, ";")
		addRange(facts.Requires, name, cmp.Or(tidySpecifiers(requirement), "*"))
	}
	facts.Dependencies = append(facts.Dependencies, name)
}

// addRange allows for a name that is listed once for each of several environments.
func addRange(requires map[string]string, name, versions string) {
	ranges := []string{versions}
	if requires[name] != "" {
		ranges = append(ranges, strings.Split(requires[name], " or ")...)
	}
	requires[strings.Clone(name)] = strings.Join(sortedSet(ranges), " or ")
}

var specifier = regexp.MustCompile(`[<>=!~]=*[\w.*+!-]+`)

// tidySpecifiers writes the range in a requirement in one way, lower bounds first. Build tools order and space them
// as they please: "pulumi (<4.0.0,>=3.0.0)".
func tidySpecifiers(requirement string) string {
	specifiers := specifier.FindAllString(strings.ReplaceAll(requirement, " ", ""), -1)
	slices.Sort(specifiers)
	slices.Reverse(specifiers)
	return strings.Clone(strings.Join(specifiers, ","))
}

// readInfoFile reads entry_points.txt, or requires.txt, the only place where older sdists list their dependencies.
func readInfoFile(facts *record.Facts, file *archive.File) {
	section := ""
	for line := range strings.Lines(file.Data) {
		line = strings.TrimSpace(line)
		name, _, assigns := strings.Cut(line, "=")
		switch {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			section = strings.Trim(line, "[] ")
		case path.Base(file.Path) == "requires.txt":
			if section == "" || section[0] == ':' { // a marker alone, with no extra
				addRequirement(facts, line)
			}
		case assigns && (section == "console_scripts" || section == "gui_scripts"):
			facts.Commands = append(facts.Commands, name)
		}
	}
}
