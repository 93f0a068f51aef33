// An app written for Resend's Node SDK. It prints what each call gave it.
import { Resend } from "resend";

const resend = new Resend();
const email = { from: "Acme <hello@acme.test>", to: ["node@to.test"], html: "<p>Hello</p>" };

const call = (request) => request.then(({ data, error }) => data ?? error);
const send = (subject, fields, idempotencyKey) =>
  call(resend.emails.send({ ...email, subject, ...fields }, { idempotencyKey }));

const batch = ["First", "Second"].map((subject) => ({ ...email, subject }));
const content = Buffer.from(Array.from({ length: 256 * 4000 }, (_, n) => n % 256));
const attachments = [{ filename: "all.bin", content }];
const seen = {
  sent: await send("Receipt", { replyTo: "help@acme.test" }, "order-1"),
  repeated: await send("Receipt", { replyTo: "help@acme.test" }, "order-1"),
  conflict: await send("Other", {}, "order-1"),
  invalid: await send("Invalid", { to: "nobody" }),
  attached: await send("Invoice", { attachments }),
  batch: await call(resend.batch.send(batch)),
  permissive: await call(resend.batch.send([email, batch[0]], { batchValidation: "permissive" })),
  domains: await call(resend.domains.list()),
};
const { id } = await send("Later", { scheduledAt: "in 1 hour" });
Object.assign(seen, {
  rescheduled: await call(resend.emails.update({ id, scheduledAt: "in 2 days" })),
  waiting: await call(resend.emails.get(id)),
  cancelled: await call(resend.emails.cancel(id)),
  newest: await call(resend.emails.list({ limit: 1 })),
  older: await call(resend.emails.list({ after: id })),
  wrong_key: await call(
    new Resend("re_wrong").emails.send({ ...email, subject: "Invoice", attachments }),
  ),
});
console.log(JSON.stringify(seen));
