package record

import "github.com/annals-archive/annals/generator/internal/model/api"

// Report is everything that differs between two releases: the object of `annals diff` and changes.json.
type Report struct {
	Format   int          `json:"format"`
	Package  string       `json:"package"`
	From     *string      `json:"from"` // nil for the earliest release of an archive
	To       string       `json:"to"`
	Coverage api.Coverage `json:"coverage"`
	// OlderReader holds From or To, or both, where an older Annals read that release and its bytes are gone.
	OlderReader  []string      `json:"older_reader,omitempty"`
	Changes      []Change      `json:"changes"`
	Requirements []Requirement `json:"requirements"`
	Warnings     []Warning     `json:"warnings"`
	Files        []FileCount   `json:"files"`
	// Upstream and Notes are nil unless the provider has a repository. Upstream is then empty, and null in JSON, where
	// either release's pin is unknown.
	Upstream *UpstreamRange `json:"upstream,omitzero"`
	Notes    []Note         `json:"notes,omitzero"`
	NoteGaps []NoteGap      `json:"note_gaps,omitempty"`
	LeftOut  LeftOut        `json:"notes_left_out,omitzero"`
}

// FileCount is a FileDiff without its lines.
type FileCount struct {
	Path    string     `json:"path"`
	Status  FileStatus `json:"status"`
	From    string     `json:"from,omitempty"`
	Added   int        `json:"added"`
	Removed int        `json:"removed"`
}

// NewReport returns a report with no From and no Requirements. Its lists are never nil.
func NewReport(pkg, to string, coverage api.Coverage, changes []Change, warnings []Warning, files []FileDiff) *Report {
	report := &Report{
		Format: 1, Package: pkg, To: to, Coverage: coverage, Requirements: []Requirement{},
		Changes: append([]Change{}, changes...), Warnings: append([]Warning{}, warnings...),
		Files: make([]FileCount, len(files)),
	}
	for i, f := range files {
		report.Files[i] = FileCount{Path: f.Path, Status: f.Status, From: f.From, Added: f.Added, Removed: f.Removed}
	}
	return report
}
