package report

import (
	"net/url"
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// SARIF is a log in the Static Analysis Results Interchange Format 2.1.0, as far as Annals fills one.
type SARIF struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifRule struct {
	ID               string       `json:"id"`
	ShortDescription sarifMessage `json:"shortDescription"`
	FullDescription  sarifMessage `json:"fullDescription"`
	Help             sarifMessage `json:"help"`
	Default          struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifInvocation struct {
	Successful    bool          `json:"executionSuccessful"`
	Notifications []sarifResult `json:"toolExecutionNotifications"`
}

// sarifResult is a result or, without a rule, a notification.
type sarifResult struct {
	RuleID    string          `json:"ruleId,omitempty"`
	Level     string          `json:"level"`
	Message   sarifMessage    `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
}

type sarifMessage struct {
	Text string `json:"text"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

const notChecked record.Verdict = "not-checked"

// sarifRules has a rule for each verdict, and one for what has none.
var sarifRules = []struct {
	verdict               record.Verdict
	level, short, meaning string
}{
	{record.Breaks, "error", "A provider upgrade breaks this line",
		"The line uses, sets or reads something that is gone or has another type, or leaves out something now required."},
	{record.Review, "warning", "A provider upgrade may break this line",
		"A breaking change may apply, and the source does not tell."},
	{record.Changes, "warning", "A provider upgrade changes what this line does",
		"The line still compiles, but a default, a deprecation, an output that may be unset or a note applies to it."},
	{notChecked, "error", "This was not checked", "A provider upgrade may break a line that Annals could not check."},
}

// CheckSARIF returns a check as a log. folder is the checked one, from the top of its repository: code scanning wants
// paths from there. What was not checked is a result too, so that no result means no finding. The run counts as successful
// all the same, since GitHub refuses the log of one that is not.
func CheckSARIF(c Check, folder string) SARIF {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver.Name = "Annals"
	levels := map[record.Verdict]string{}
	for _, r := range sarifRules {
		rule := sarifRule{ID: string(r.verdict), ShortDescription: sarifText(r.short), FullDescription: sarifText(r.meaning)}
		rule.Help = sarifText("Do as the message says. The comment annals:ignore on a line accepts its findings.")
		rule.Default.Level, levels[r.verdict] = r.level, r.level
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
	}
	for _, f := range c.Findings {
		u := c.Upgrades[f.Upgrade]
		text := phrase.Upgrade(u.Package, u.From, u.To) + ": " + phrase.Finding(f).Join(verbatim, verbatim)
		if words, source := phrase.FindingQuote(f); words != "" {
			text += ": " + quotation(words, source, verbatim, ticked)
		}
		message := sarifText(text)
		if f.URL != "" {
			message.Text += " ([history](" + sarifLinkEnds.Replace(f.URL) + "))"
		}
		run.Results = append(run.Results, sarifResult{
			RuleID: string(f.Verdict), Level: levels[f.Verdict], Message: message, Locations: sarifPlace(folder, f.File, f.Line),
		})
	}
	for _, file := range c.Unread {
		run.Results = append(run.Results, sarifResult{
			RuleID: string(notChecked), Level: levels[notChecked], Message: sarifText("Not checked: " + file.Reason), Locations: sarifPlace(folder, file.File, 1),
		})
	}
	run.Invocations = []sarifInvocation{{Successful: true, Notifications: sarifNotifications(c, folder)}}
	return SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func sarifNotifications(c Check, folder string) []sarifResult {
	notifications := []sarifResult{}
	for _, file := range c.Unread {
		notifications = append(notifications, sarifResult{
			Level: "error", Message: sarifText("Not checked: " + file.Reason), Locations: sarifPlace(folder, file.File, 0),
		})
	}
	for i, u := range c.Upgrades {
		tell := func(level, text string) {
			notifications = append(notifications, sarifResult{Level: level, Message: sarifText(phrase.Upgrade(u.Package, u.From, u.To) + ": " + text)})
		}
		var facts []string
		for _, fact := range phrase.UpgradeFacts(u) {
			facts = append(facts, fact.Join(verbatim, verbatim))
		}
		if len(facts) > 0 {
			tell("note", strings.Join(facts, " "))
		}
		warnings, _ := c.warnings(i)
		for _, w := range warnings {
			tell("warning", w.Message)
		}
	}
	return notifications
}

var (
	// In a message, braces make a placeholder and square brackets a link.
	sarifMarks    = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`, `\`, `\\`)
	sarifLinkEnds = strings.NewReplacer("(", "%28", ")", "%29", "{", "%7B", "}", "%7D", "[", "%5B", "]", "%5D")
)

func sarifText(text string) sarifMessage {
	return sarifMessage{sarifMarks.Replace(plaintext.OneLine(text))}
}

// sarifPlace returns a file's location, with no region if line is 0.
func sarifPlace(folder, file string, line int) []sarifLocation {
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: path.Join(folder, file)}).String()
	location.Physical.Region.StartLine = line
	return []sarifLocation{location}
}
