package history

import (
	"slices"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// linkSuccessors joins each deprecated or gone entity to the one that takes its place. It asks the latest release
// first, and not the changes, since the archive may start after a deprecation: cloudflare 6 has both Record and DnsRecord.
func (h *History) linkSuccessors() {
	if h.Latest == nil {
		return
	}
	successors := apidiff.NewSuccessors(h.Latest.Headings)
	for _, t := range h.Timelines() {
		e := t.Entity()
		if t.Deprecation = apidiff.EntityDeprecation(e); t.Deprecation == nil && (t.Live() || t.Unread()) {
			continue
		}
		token, source := t.replacedBy()
		if found, how := successors.Of(e); found != nil {
			token, source = found.Token, how
		}
		if next := h.timelines[token]; next != nil && next != t {
			t.Successor = &record.Relative{Token: token, Name: next.Entity().Spelling(), From: source}
			next.Predecessors = append(next.Predecessors, record.Relative{Token: t.Token, Name: e.Spelling(), From: source})
		}
	}
}

// replacedBy returns the token that the entity's last removal or rename names, if it is gone. That one may be gone too.
func (t *Timeline) replacedBy() (token string, source record.ReplacementSource) {
	if t.Live() {
		return "", ""
	}
	for _, r := range slices.Backward(t.events) {
		if went := r.point.part(t.Token).Went; went != nil {
			return went.Token, went.From
		}
	}
	return "", ""
}
