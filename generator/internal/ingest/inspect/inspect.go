// Package inspect finds in a release's files the facts that package warning judges, and that the store keeps once the
// files are gone. No code of a package is run.
package inspect

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Facts returns what the warning rules need to know of a release. The result shares no file data with the tree.
func Facts(tree *archive.Tree) record.Facts {
	var facts record.Facts
	switch tree.Kind {
	case ecosystem.NPM:
		facts = inspectNPM(tree)
	case ecosystem.PyPI:
		facts = inspectPython(tree)
	case ecosystem.Schema, ecosystem.Terraform:
		facts.Requires = map[string]string{}
	}
	facts.PluginSources = pluginSources(tree, facts.PluginSources)
	for _, file := range tree.Files {
		if isNative(file.Data) {
			facts.Binaries = append(facts.Binaries, file.Path)
		} else if strings.HasPrefix(file.Data, "#!") {
			facts.Shebangs = append(facts.Shebangs, file.Path)
		}
	}
	facts.License = strings.Clone(strings.TrimSpace(facts.License))
	facts.LicenseFile, facts.LicenseText = licenseText(tree)
	facts.Dependencies, facts.Commands = sortedSet(facts.Dependencies), sortedSet(facts.Commands)
	slices.SortFunc(facts.Scripts, func(a, b record.Script) int { return strings.Compare(a.Name, b.Name) })
	return facts
}

// sortedSet copies its items, so that they keep no file's data alive.
func sortedSet(items []string) []string {
	for i, item := range items {
		items[i] = strings.Clone(strings.TrimSpace(item))
	}
	slices.Sort(items)
	return slices.Compact(items)
}

var (
	specSuffix = regexp.MustCompile(`[?#].*|\b@[^:/]*$`) // a query, commit or version
	specLogin  = regexp.MustCompile(`://.*@([^@/]*/)`)
)

// fromElsewhere names a dependency that comes from a URL or under an alias, so that a move there counts as a new one.
func fromElsewhere(name, spec string) string {
	return name + " from " + specSuffix.ReplaceAllString(specLogin.ReplaceAllString(spec, "://$1"), "")
}

// newScript hashes the parts of a script in a way that outlasts a release which changes only the version in them.
func newScript(name, file, command, version string, parts ...string) record.Script {
	hash := sha256.New()
	for _, part := range parts {
		part = blankVersion(strings.ReplaceAll(part, "\r\n", "\n"), version)
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return record.Script{Name: name, File: file, Command: command, Hash: fmt.Sprintf("%x", hash.Sum(nil))}
}

// versionPattern finds an operator, if there is one, then the numbers of a version, and takes in what follows them.
var versionPattern = regexp.MustCompile(`([<>~^!]=?)?v?(\d+(?:\.\d+)+)` +
	`(?:[-.]?(?:alpha|beta|rc|dev|post|a|b)(?:\.?\d+|\b))*(?:\+[0-9a-z]+(?:\.dirty)?)?`)

// blankVersion hides a package's own version, in either scheme's spelling: one setup.py holds both 3.1.0a17 and
// 3.1.0-alpha.17+6f2e. A bound that happens to be the same number, as in "pulumi>=3.0.0", is left as it is.
func blankVersion(text, version string) string {
	own := versionPattern.FindStringSubmatch(version)
	if own == nil {
		return text
	}
	if own[0] != version { // a suffix that the pattern does not know
		text = strings.ReplaceAll(text, version, own[2])
	}
	return versionPattern.ReplaceAllStringFunc(text, func(found string) string {
		if m := versionPattern.FindStringSubmatch(found); m[1] == "" && m[2] == own[2] {
			return "VERSION"
		}
		return found
	})
}

// isNative knows ELF, Mach-O and Windows programs and libraries by their first bytes.
func isNative(data string) bool {
	const peOffsetAt = 0x3c
	if len(data) < peOffsetAt+4 {
		return false
	}
	switch data[:4] {
	case "\x7fELF", "\xfe\xed\xfa\xce", "\xfe\xed\xfa\xcf", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe":
		return true
	case "\xca\xfe\xba\xbe": // then Mach-O counts its architectures, and a Java class gives its version, from 45 up
		return binary.BigEndian.Uint32([]byte(data[4:8])) < 45
	}
	if !strings.HasPrefix(data, "MZ") {
		return false
	}
	offset := int64(binary.LittleEndian.Uint32([]byte(data[peOffsetAt : peOffsetAt+4])))
	return offset < int64(len(data)) && strings.HasPrefix(data[offset:], "PE\x00\x00")
}
