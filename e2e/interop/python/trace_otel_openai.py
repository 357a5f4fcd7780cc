"""OpenTelemetry's own instrumentation, under either name. It has no session, and also exports logs and metrics."""

import os
from importlib import import_module

from chat import Chat
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from plan import MESSAGES, SESSIONS

package = "opentelemetry.exporter.otlp.proto." + os.environ["OTEL_EXPORTER_OTLP_PROTOCOL"].split("/")[0]
traces = TracerProvider()
traces.add_span_processor(BatchSpanProcessor(import_module(f"{package}.trace_exporter").OTLPSpanExporter()))
logs = LoggerProvider()
logs.add_log_record_processor(BatchLogRecordProcessor(import_module(f"{package}._log_exporter").OTLPLogExporter()))
metrics = MeterProvider(
    [PeriodicExportingMetricReader(import_module(f"{package}.metric_exporter").OTLPMetricExporter())]
)
instrumentor = import_module(os.environ["INSTRUMENTATION"]).OpenAIInstrumentor()
instrumentor.instrument(tracer_provider=traces, logger_provider=logs, meter_provider=metrics)

for _, stream in SESSIONS:
    chat = Chat(stream)
    for message in MESSAGES:
        chat.say(message)
