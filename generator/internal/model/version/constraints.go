package version

import (
	"fmt"
	"regexp"
	"strings"

	goversion "github.com/hashicorp/go-version"
)

var constraintPattern = regexp.MustCompile(`^([<>=!~]*)\s*(.*)$`)

// ParseConstraints reads a range as Terraform does: a bare version is exact, and "~>" lets only the last number grow.
func ParseConstraints(text string) (Range, error) {
	if text == "*" {
		return ParseRange(text)
	}
	constraints, err := goversion.NewConstraint(text)
	if err != nil {
		return Range{}, fmt.Errorf(`%.80q is not a version constraint; write it as required_providers does, like "~> 7.0" or ">= 6.2, < 8"`, text)
	}
	var conditions []condition
	for _, constraint := range constraints {
		match := constraintPattern.FindStringSubmatch(strings.TrimSpace(constraint.String()))
		op, operand := match[1], match[2]
		switch {
		case op == "" || op == "=":
			op = "=="
		case op == "~>" && !strings.Contains(operand, "."):
			op, operand = "~=", operand+".0"
		case op == "~>":
			op = "~="
		}
		term, err := parseTerm(op, operand, true)
		if err != nil {
			return Range{}, fmt.Errorf("%.80q is not a version constraint; %w", text, err)
		}
		conditions = append(conditions, term...)
	}
	return Range{text: strings.Join(strings.Fields(text), " "), alternatives: [][]condition{conditions}}, nil
}
