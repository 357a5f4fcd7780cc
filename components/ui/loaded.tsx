import type { ReactNode } from "react";
import type { Fetched } from "@/components/api/use-list";
import { ErrorState, Skeleton } from "./states";

type Props<Data> = { what: string; from: Fetched<Data>; children: (data: Data) => ReactNode };

/** Its children once the data is here, and until then the loading or the error state. */
export function Loaded<Data>({ what, from: { data, error, mutate }, children }: Props<Data>): ReactNode {
  if (data !== undefined) return children(data);
  if (error) return <ErrorState title={`The ${what} could not be loaded`} error={error} retry={() => mutate()} />;
  return <Skeleton label={`Loading the ${what}`} />;
}
