package source

import (
	"context"
	"fmt"
)

// configuredTool is npm or pip: a source that can also tell its own settings.
type configuredTool interface {
	Source
	registryURL(ctx context.Context) (string, error)
	coolDown(ctx context.Context) (coolDown, error)
}

// auto speaks directly to the registry that npm or pip is configured with, and keeps to that tool's cool-down.
type auto struct {
	spec   Spec
	tool   configuredTool
	direct memoised[*registry]
}

func (a *auto) registry(ctx context.Context) (*registry, error) {
	return a.direct.get(func() (direct *registry, err error) {
		spec := a.spec
		spec.Registry, err = a.tool.registryURL(ctx)
		if err == nil {
			direct, err = newRegistry(spec)
		}
		if err != nil {
			return nil, fmt.Errorf("finding the registry of %s: %w; give its URL in place of auto", spec.Package.Name, err)
		}
		return direct, nil
	})
}

func (a *auto) List(ctx context.Context) (Listing, error) {
	direct, err := a.registry(ctx)
	if err != nil {
		return Listing{}, err
	}
	coolDown, err := a.tool.coolDown(ctx)
	if err != nil {
		return Listing{}, fmt.Errorf("listing %s: %w", direct.name, err)
	}
	listing, err := direct.List(ctx)
	coolDown.apply(listing.Releases)
	return listing, err
}

func (a *auto) Fetch(ctx context.Context, r Offer, dir string) (string, error) {
	direct, err := a.registry(ctx)
	if err != nil {
		return "", err
	}
	if r.HeldBy != "" {
		return "", fmt.Errorf("downloading %s %s: %w", direct.name, r.Version, HeldBack{r.HeldBy})
	}
	return direct.Fetch(ctx, r, dir)
}
