// An app that mails through Nodemailer, on one pooled connection. It prints what it was told.
import nodemailer from "nodemailer";

const transport = nodemailer.createTransport(
  {
    host: "127.0.0.1",
    port: Number(process.env.PORT),
    requireTLS: true,
    auth: { user: "resend", pass: process.env.KEY },
    pool: true,
    maxConnections: 1,
  },
  { from: "Zoë Müller-Lüdenscheidt from the Überraschung Team <zoe@acme.test>" },
);

const invitation = () => ({
  messageId: "<invite.1@acme.test>",
  subject: "Grüße, and an invitation that has a subject too long for one line",
  text: "Grüße\n.\nJoin us.",
  html: '<p>Grüße</p><img src="cid:logo">',
  to: "Renée <renee@to.test>",
  cc: "cc@to.test",
  bcc: "blind@to.test",
  inReplyTo: "<first@acme.test>",
  attachments: [
    { filename: "logo.png", content: Buffer.from("PNG"), cid: "logo" },
    { filename: "März.pdf", content: Buffer.from(Array.from({ length: 25600 }, (_, n) => n % 256)) },
  ],
  icalEvent: { method: "request", content: "BEGIN:VCALENDAR\r\nEND:VCALENDAR" },
});
await transport.sendMail(invitation());
await transport.sendMail(invitation()); // with a new Date and boundaries

await transport.sendMail({ subject: "News", text: "Hello.", bcc: ["one@to.test", "two@to.test"] });

const to = Array.from({ length: 51 }, (_, n) => `c${n}@to.test`);
const error = await transport.sendMail({ subject: "Too many", text: "Hello.", to }).catch((e) => e);
console.log(JSON.stringify({ code: error.responseCode, message: error.response }));
transport.close();
