package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/text/weburl"
)

// provider is the source of a Terraform provider. It lists by the registry's protocol, or by that of a network mirror, and
// has OpenTofu or Terraform fetch.
type provider struct {
	Spec
	mirror *url.URL // nil without one; it holds no login
}

func newProvider(spec Spec) (*provider, error) {
	p := &provider{Spec: spec}
	if spec.Registry == "" {
		return p, nil
	}
	var err error
	if p.mirror, err = weburl.ParseFolder(spec.Registry); spec.Registry == config.AutoRegistry || err != nil || p.mirror.Scheme != "https" || p.mirror.User != nil {
		return nil, errors.New("a Terraform provider's registry must be the https URL of a network mirror, with no login in it; give a token with token_env")
	}
	return p, nil
}

// address returns the provider's whole address. A short one has the host that the tool gives it.
func (p *provider) address(tool terraformTool) (tfaddr.Provider, error) {
	if strings.Count(p.Package.Name, "/") == 1 {
		return tfaddr.ParseProviderSource(tool.host + "/" + p.Package.Name)
	}
	return tfaddr.ParseProviderSource(p.Package.Name)
}

// server returns the mirror, or else the registry.
func (p *provider) server(address tfaddr.Provider) *url.URL {
	return cmp.Or(p.mirror, &url.URL{Scheme: "https", Host: address.Hostname.String(), Path: "/"})
}

// tokenVariable is where both tools look for a host's token.
func tokenVariable(host string) string {
	return "TF_TOKEN_" + strings.NewReplacer("-", "__", ".", "_").Replace(host)
}

func (p *provider) List(ctx context.Context) (Listing, error) {
	tool, err := findTerraformTool()
	if err != nil {
		return Listing{}, err
	}
	address, err := p.address(tool)
	if err != nil {
		return Listing{}, err
	}
	server, spec := p.server(address), p.Spec
	if spec.TokenEnv == "" && os.Getenv(tokenVariable(server.Host)) != "" {
		spec.TokenEnv = tokenVariable(server.Host)
	}
	login, err := findLogin(spec, server, nil)
	if err != nil {
		return Listing{}, fmt.Errorf("listing %s: %w", p.Package.Name, err)
	}
	defer p.Group.await("%s to list %s", server.Host, p.Package.Name)()
	list := listInRegistry
	if p.mirror != nil {
		list = listInMirror
	}
	offers, err := list(ctx, newClient(login, p.UserAgent), server, address)
	if err != nil {
		return Listing{}, login.conceal(fmt.Errorf("listing %s at %s: %w", p.Package.Name, server, err))
	}
	return Listing{Releases: inVersionOrder(offers)}, nil
}

var errNoListing = errors.New("its answer is no list of versions; check the address")

// getJSON returns the address that answered.
func getJSON(ctx context.Context, c *client, address string, into any) (string, error) {
	doc, err := c.document(ctx, address, "application/json", "")
	if err == nil && json.Unmarshal(doc.body, into) != nil {
		err = errNoListing
	}
	return doc.url, err
}

func listInMirror(ctx context.Context, c *client, mirror *url.URL, address tfaddr.Provider) (offers []Offer, err error) {
	var index struct{ Versions map[string]json.RawMessage }
	if _, err := getJSON(ctx, c, mirror.JoinPath(address.Hostname.String(), address.Namespace, address.Type, "index.json").String(), &index); err != nil {
		return nil, err
	}
	if index.Versions == nil {
		return nil, errNoListing
	}
	for version := range index.Versions {
		offers = append(offers, Offer{Version: version})
	}
	return offers, nil
}

type platform struct{ OS, Arch string }

func listInRegistry(ctx context.Context, c *client, host *url.URL, address tfaddr.Provider) (offers []Offer, err error) {
	var services struct {
		Providers string `json:"providers.v1"`
	}
	found, err := getJSON(ctx, c, host.JoinPath(".well-known/terraform.json").String(), &services)
	if err != nil {
		return nil, err
	}
	if services.Providers == "" {
		return nil, errors.New("that host is no registry of providers; check the address")
	}
	var index struct {
		Versions []struct {
			Version   string
			Protocols []string
			Platforms []platform
		}
	}
	base := strings.TrimSuffix(resolve(found, services.Providers), "/")
	if _, err := getJSON(ctx, c, base+"/"+address.Namespace+"/"+address.Type+"/versions", &index); err != nil {
		return nil, err
	}
	if index.Versions == nil {
		return nil, errNoListing
	}
	for _, release := range index.Versions {
		offer := Offer{Version: release.Version}
		switch {
		case len(release.Platforms) > 0 && !slices.Contains(release.Platforms, platform{runtime.GOOS, runtime.GOARCH}):
			offer.unfit = "it has no build for " + runtime.GOOS + "_" + runtime.GOARCH
		case len(release.Protocols) > 0 && !slices.ContainsFunc(release.Protocols, func(protocol string) bool { return protocol >= "5" }):
			offer.unfit = "it is too old for today's tools to run"
		}
		offers = append(offers, offer)
	}
	return offers, nil
}
