"use client";

import { Component, type ReactNode } from "react";
import { ErrorState } from "./states";

type Props = { name: string; fallback?: ReactNode; children: ReactNode };
type State = { error: Error | null };

/** Keeps a failure to render inside its panel. */
export class Boundary extends Component<Props, State> {
  override state: State = { error: null };

  static getDerivedStateFromError(error: Error): State {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    const retry = (): void => this.setState({ error: null });
    return (
      this.props.fallback ?? <ErrorState title={`${this.props.name} could not be shown`} error={error} retry={retry} />
    );
  }
}
