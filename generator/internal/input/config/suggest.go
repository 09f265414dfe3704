package config

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"
)

// synonyms are other tools' words for our keys, and too far from them for a spelling match.
var synonyms = map[string]string{
	"pip": "pypi", "python": "pypi", "path": "dir", "folder": "dir", "directory": "dir", "range": "versions",
	"index_url": "registry", "token": "token_env", "limit": "last", "url": "base_url", "packages": "providers",
	"color": "accent", "colour": "accent", "css": "stylesheet", "href": "url",
}

// unknownKey reports a key, and returns the one that was probably meant, if any.
func (r *reader) unknownKey(key *yaml.Node, what string, keys []string) string {
	meant := closest(key.Value, keys)
	var remedy string
	switch {
	case strings.Contains(key.Value, noBreakSpace):
		remedy = noBreakRemedy
	case meant != "":
		remedy = `did you mean "` + meant + `"?`
	case slices.Contains(siteKeys, key.Value):
		remedy = "it belongs at the top level, with no indent"
	case slices.Contains(providerKeys, key.Value):
		remedy = "it belongs to a provider: indent it like that provider's name"
	case slices.Contains(themeKeys, key.Value):
		remedy = `it belongs under "theme"`
	default:
		remedy = "the keys of " + what + " are " + strings.Join(keys, ", ")
	}
	r.fail(key, "unknown key %s; %s", quote(key.Value), remedy)
	return meant
}

func closest(word string, keys []string) string {
	word = strings.ToLower(word)
	if slices.Contains(keys, synonyms[word]) {
		return synonyms[word]
	}
	best, least := "", min(3, len(word)/2+1)
	for _, key := range keys {
		if d := levenshtein.ComputeDistance(word, key); d < least {
			best, least = key, d
		}
	}
	return best
}
