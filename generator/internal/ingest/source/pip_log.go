package source

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// pipLog is pip's detailed account of one run. It names every file of the project, where pip's answer leaves out those
// that are yanked or too new, and does not say which are wheels.
type pipLog string

var (
	// pip carries on past an index that fails, and says so only in its log.
	failedIndex = regexp.MustCompile(`(?:Could not fetch URL|Skipping page) .*`)
	absentPage  = regexp.MustCompile(`: 404 Client Error`)
	// An index gives a file's hash after the address, or else, as PyPI does, in its path.
	hashInLink = regexp.MustCompile(`#\w+=[0-9a-f]{32,}|/[0-9a-f]{2}/[0-9a-f]{2}/[0-9a-f]{60}/`)
	// The reason for a yank is anyone's text, so it may hold URLs and line breaks.
	loggedLink = regexp.MustCompile(`(?:Found link|Skipping link: ((?s:.*?)):) ((?:https?|file)://\S+?)(?: \(from |, version: |\r?\n|\z)`)
)

// indexFailure returns an error if an index did not answer. One that only lacks the project has answered.
func (log pipLog) indexFailure() error {
	for _, line := range failedIndex.FindAllString(string(log), -1) {
		if !absentPage.MatchString(line) {
			return fmt.Errorf("pip could not read an index%s", excerpt(line))
		}
	}
	return nil
}

// releases returns every version of a project that pip saw a file of, lowest first.
func (log pipLog) releases(project string) []Offer {
	var files []Offer
	for _, match := range loggedLink.FindAllStringSubmatch(string(log), -1) {
		link, err := url.Parse(match[2])
		if err != nil {
			continue
		}
		if v, form := parseFileName(project, path.Base(link.Path)); form != unreadable {
			file := loggedFile(v, form, match[1])
			file.Hashes = hashInLink.FindString(match[2])
			files = append(files, file)
		}
	}
	var releases []Offer
	for _, group := range groupByVersion(files, func(r Offer) string { return r.Version }) {
		releases = append(releases, mergeFiles(group))
	}
	return releases
}

// loggedFile returns a release as one of its files shows it. skipped is pip's reason for passing over the file, if it did.
func loggedFile(version string, form fileForm, skipped string) Offer {
	r := Offer{Version: version, NoWheel: form > otherWheel || strings.HasPrefix(skipped, "none of the wheel's tags")}
	if reason, yanked := strings.CutPrefix(skipped, "yanked for reason: "); yanked {
		reason, _, _ = strings.Cut(reason, "\n") // the log has a time in front of each further line
		r.Yanked, r.YankReason = true, strings.TrimSpace(strings.TrimPrefix(reason, "<none given>"))
	}
	if strings.HasPrefix(skipped, "Upload time ") {
		r.HeldBy = uploadedPriorTo
	}
	return r
}

// mergeFiles makes one release of a version's files. It is yanked if all of them are, and held back if all that pip
// could download are.
func mergeFiles(files []Offer) Offer {
	merged := files[0]
	if slices.ContainsFunc(files, func(file Offer) bool { return !file.Yanked }) {
		merged.Yanked, merged.YankReason = false, ""
	}
	merged.NoWheel, merged.HeldBy, merged.Hashes = true, "", ""
	allHashed := !slices.ContainsFunc(files, func(file Offer) bool { return file.Hashes == "" })
	for _, file := range files {
		if allHashed {
			merged.Hashes += file.Hashes
		}
		if !file.NoWheel && (merged.NoWheel || file.HeldBy == "") {
			merged.NoWheel, merged.HeldBy = false, file.HeldBy
		}
	}
	return merged
}
