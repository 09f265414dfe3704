package upstream

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// commit is one of a commitLog.
type commit struct {
	id      string
	parents []string
	subject string
	breaks  bool // its message has the footer by which Conventional Commits mark a breaking change
}

// commitLog is the history behind some commits, newest first. One git command gives it for all releases.
type commitLog struct {
	commits []*commit
	byID    map[string]*commit
	shallow bool
}

func readLog(repo *repository, tips []string) commitLog {
	log := commitLog{byID: map[string]*commit{}, shallow: slices.Contains(repo.run(nil, "rev-parse", "--is-shallow-repository"), "true")}
	for _, line := range repo.run(tips, "rev-list", "--encoding=UTF-8", "--format=%H %P%x09%s", "--stdin") {
		if ids, subject, found := strings.Cut(line, "\t"); found {
			fields := strings.Fields(ids)
			c := &commit{id: fields[0], parents: fields[1:], subject: subject}
			log.commits, log.byID[c.id] = append(log.commits, c), c
		}
	}
	for _, id := range repo.run(tips, "rev-list", "--basic-regexp", "--grep=^BREAKING[ -]CHANGES*:", "--stdin") {
		log.byID[id].breaks = true
	}
	return log
}

// ancestors returns the IDs of a commit and of all that it descends from.
func (l commitLog) ancestors(id string) map[string]bool {
	seen := map[string]bool{}
	for queue := []string{id}; len(queue) > 0; queue = queue[1:] {
		if c := l.byID[queue[0]]; c != nil && !seen[c.id] {
			seen[c.id] = true
			queue = append(queue, c.parents...)
		}
	}
	return seen
}

// between returns the commits that to has and from lacks. It reports false if those cannot be told, because the two share
// no history or a shallow clone cuts it off.
func (l commitLog) between(from, to string) (commits []*commit, known bool) {
	old, current := l.ancestors(from), l.ancestors(to)
	for _, c := range l.commits {
		switch {
		case !current[c.id]:
		case old[c.id]:
			known = true
		case l.shallow && len(c.parents) == 0:
			return nil, false
		default:
			commits = append(commits, c)
		}
	}
	return commits, known
}

// dependencyBump matches the subjects that Renovate, Dependabot and Pulumi's own bots write, and their like by hand.
var dependencyBump = regexp.MustCompile(`(?i)^\w+\(deps(?:-dev)?\)|` +
	`^(?:\[[^\]]*\]:? *|\w+(?:\([^)]*\))?: *)?(?:automated )?(?:` +
	`bump(?:s|ed)?\b|go mod tidy|go get\b|lock file maintenance|combined dependencies|dependency up|\S*pulumi upgrade|` +
	`(?:update|upgrade|pin)[sd]?\b.*(?:` +
	`\bdependenc(?:y|ies)\b|\bdeps\b|github actions|\bworkflows?\b|\bmodule \S+/|\bdigest\b|` +
	`terraform-provider-|\bpulumi (?:pkg|sdk|cli)\b|\bbridge\b|\bto (?:version )?v?\d+\.\d|\bto v\d+\W*(?:#\d+\W*)?$))`)

// housekeeping matches the subjects of commits that mend the repository and not the provider.
var housekeeping = regexp.MustCompile(`(?i)^(?:fixup|squash!|wip\b)|release verification|verify-release|renovate|dependabot|goreleaser|` +
	`golangci|makefile|\bflak(?:y|e)\b|^fix\w*:? (?:\S+ ){0,3}(?:tests?|build|lint\w*|ci|typos?)\W*(?:#\d+\W*)?$`)

func (c *commit) class(words string) record.NoteClass {
	if c.breaks {
		return record.BreakingNote
	}
	if class, urgent := firstClass(urgentRules, words); urgent || housekeeping.MatchString(words) {
		return class
	}
	return classify(words)
}

// commitQuotes returns a note for each commit that is no merge, and counts the dependency bumps that it leaves out. A bump
// that is breaking or about security is a note. They have no Source or Version yet.
func commitQuotes(commits []*commit, names nameFinder) (quotes []record.Quote, bumps int) {
	for _, c := range commits {
		subject := strings.TrimSpace(plaintext.Salvage(c.subject))
		if len(c.parents) > 1 && !c.breaks || subject == "" {
			continue
		}
		words := visibleText(subject)
		class := c.class(words)
		if class != record.BreakingNote && class != record.SecurityNote && dependencyBump.MatchString(subject) {
			bumps++
			continue
		}
		quotes = append(quotes, record.Quote{
			Note:     record.Note{Class: class, Text: subject, Ref: c.id},
			Mentions: distinct(names.inEntry(subject, words, "")),
		})
	}
	return quotes, bumps
}
