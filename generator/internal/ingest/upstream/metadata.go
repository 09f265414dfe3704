package upstream

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// metadata is the part of bridge-metadata.json that ties Terraform's names to tokens.
type metadata struct {
	Aliasing struct {
		Resources   map[string]tokenHistory `json:"resources"`
		DataSources map[string]tokenHistory `json:"datasources"`
	} `json:"auto-aliasing"`
	// Renames is by token. Some providers have it in place of Aliasing.
	Renames struct {
		Resources map[string]string `json:"resources"`
		Functions map[string]string `json:"functions"`
	} `json:"renames"`
	// Mux says by token which half of a provider serves a resource: 0 is the Terraform SDK, 1 the Plugin Framework.
	Mux struct {
		Resources map[string]int `json:"resources"`
	} `json:"mux"`
}

type tokenHistory struct {
	Current string `json:"current"`
	// Past holds former tokens. A package keeps them for a while, as deprecated copies.
	Past []struct {
		Name string `json:"name"`
	} `json:"past"`
}

// readMetadata returns no error for a tag that has no such file.
func readMetadata(repo *repository, file entry) (metadata, error) {
	var m metadata
	if file.id == "" {
		return m, nil
	}
	if err := readJSON(repo, file, &m); err != nil {
		return metadata{}, err
	}
	return m, nil
}

func readJSON(repo *repository, file entry, into any) error {
	data, err := repo.read(file)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, into) != nil {
		return errors.New("is not the JSON that was expected")
	}
	return nil
}

// terraformNames returns the Terraform name of each token.
func (m metadata) terraformNames() map[string]string {
	names := map[string]string{}
	maps.Copy(names, m.Renames.Resources)
	maps.Copy(names, m.Renames.Functions)
	for _, histories := range []map[string]tokenHistory{m.Aliasing.Resources, m.Aliasing.DataSources} {
		// A token can be one name's former and another's current one, which is therefore written last.
		sorted := slices.Sorted(maps.Keys(histories))
		for _, name := range sorted {
			for _, past := range histories[name].Past {
				names[past.Name] = name
			}
		}
		for _, name := range sorted {
			names[histories[name].Current] = name
		}
	}
	delete(names, "")
	return names
}

// commonPrefix returns the word that most Terraform names start with.
func commonPrefix(names map[string]string) string {
	counts := map[string]int{}
	for _, name := range names {
		prefix, _, _ := strings.Cut(name, "_")
		counts[prefix]++
	}
	commonest := ""
	for _, prefix := range slices.Sorted(maps.Keys(counts)) {
		if counts[prefix] > counts[commonest] {
			commonest = prefix
		}
	}
	return commonest
}
