export { TraceListProvider as default } from "@/components/traces/list-context";
