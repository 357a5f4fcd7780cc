-- Every hour is rolled up again, to give it a sheet. It is scanned until then.
INSERT INTO "rollup_changes" ("project_id", "hour") SELECT DISTINCT "project_id", "hour" FROM "rollups";
