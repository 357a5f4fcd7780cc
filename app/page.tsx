export { FirstVisit as default } from "@/components/setup/first-visit";
