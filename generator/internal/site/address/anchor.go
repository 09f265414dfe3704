package address

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// An HTML id may hold anything but white space.
var spaces = strings.NewReplacer(" ", "~20", "\t", "~09", "\n", "~0a", "\f", "~0c", "\r", "~0d", "\x00", "~00")

// PropertyAnchor returns a property's anchor on a timeline.
func PropertyAnchor(side, path string) string { return spaces.Replace(side + "." + path) }

// VersionAnchor returns a release's anchor on a timeline.
func VersionAnchor(version string) string { return "v" + version }

// ExportAnchor returns the anchor of an export, or of one of its members if that is given, on its module's page.
func ExportAnchor(name, member string) string {
	if member != "" {
		name += "." + member
	}
	return spaces.Replace(name)
}

// ExportVersionAnchor returns the anchor of what a release did to an export, on its module's page.
func ExportVersionAnchor(name, version string) string { return spaces.Replace(name) + "@" + version }

// ChangeAnchor returns a change's anchor on a release page. With no path it is the entity's; with no side, a member's.
func ChangeAnchor(token, side, path string) string {
	if path == "" {
		return spaces.Replace(token)
	}
	if side == "" {
		return spaces.Replace(token + "/" + path)
	}
	return spaces.Replace(token) + "/" + PropertyAnchor(side, path)
}

// KindAnchor returns the anchor of the nth change of one kind among those that share a ChangeAnchor; n counts from 1.
func KindAnchor(shared, kind string, n int) string {
	if n > 1 {
		kind += "-" + strconv.Itoa(n)
	}
	return shared + "@" + kind
}

// SharedAnchor returns the anchor of the nth row that stands for one change to many entities; n counts from 1.
func SharedAnchor(side, path, kind string, n int) string {
	return KindAnchor("many/"+PropertyAnchor(side, path), kind, n)
}

// NoteAnchor returns a note's anchor on a release page, given all that tells it from other notes.
func NoteAnchor(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("note-%x", sum[:5])
}

// FileAnchor returns a file's anchor in a release's list of files and among its line diffs.
func FileAnchor(path string) string { return spaces.Replace(path) }

// LineAnchor returns the anchor of one line of a file's diff, counted in the old file or the new.
func LineAnchor(path string, old bool, line int) string {
	side := ":R"
	if old {
		side = ":L"
	}
	return FileAnchor(path) + side + strconv.Itoa(line)
}

// RangeAnchor returns the compare page's anchor for two versions.
func RangeAnchor(from, to string) string { return from + "..." + to }

// Filtered returns a link, which must have no anchor, with one entity chosen as "my resources".
func Filtered(link, token string) string { return link + "?only=" + url.QueryEscape(token) }
